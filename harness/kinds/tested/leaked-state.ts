// Finds state that leaks from one call, or one instance, to another. Every case normally starts from a fresh load of
// the code. Here the cases run in a sequence on one load, as they would in a real program.
import type { Recipe } from '../../cases/recipe.js';
import { revealsHiddenTest } from '../../cases/shrink.js';
import { describeLeak } from '../../judge/describe-leak.js';
import type { ClassCall } from '../../model/case.js';
import { isMachineLimit, exceededLimit, type Observation } from '../../model/observation.js';
import type { PlannedCase, PlannedTest, TestedPlan } from '../../model/plan.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { stepsFor } from '../budgets.js';
import { judge } from './judge-cases.js';
import type { JudgedCase, QuestionRun } from './question-run.js';
import { couldLeak } from './reruns.js';
import type { CaseOrder } from './runner.js';

interface TestCase {
  test: PlannedTest;
  planned: PlannedCase;
}

interface Entry extends TestCase {
  /** For a class, this other case is run on a second instance in the middle of this one. */
  other?: TestCase & { call: ClassCall };
}

/** A test that is failed because of a leak. Its `display` is `hide` if any call of the report is hidden. */
interface Leak {
  test: PlannedTest;
  display: PlannedTest['display'];
  decidingCase: JudgedCase;
}

/** The most shown cases in a sequence, and the most hidden ones. */
const MOST_CASES = 500;
/** This many of the first cases are run again at the end, so that they too come after the others. */
const REPEATED_CASES = 8;
/** At most this many shorter sequences are tried, to find the calls that clash. */
const SHRINK_BUDGET = 60;
/** Where each test earns its own share, no more than this many are failed for leaks. */
const MOST_LEAKS = 20;

/** Code may rightly read its input or its files only once, so a case that brings its own stays out of sequences. */
export function canFollowAnother({ input: { call, stdin, files } }: PlannedCase): boolean {
  return call.kind !== 'suite' && call.kind !== 'program' && stdin === undefined && files === undefined;
}

const isHidden = ({ test }: TestCase): boolean => test.display !== 'show';

/** A random case that is made from a hidden test is as secret as that test. */
const isSecret = (one: TestCase): boolean =>
  isHidden(one) || (one.test.recipe !== undefined && revealsHiddenTest(one.test.recipe as Recipe, one.planned.input));

/** Gives each case of a class a second instance, made from the case before it. Without `isWhole`, that is only constructed. */
function withOtherInstances(cases: TestCase[], isWhole: boolean): Entry[] {
  const ofClass = cases.filter(({ planned }) => planned.input.call.kind === 'class');
  let other = ofClass.at(-1);
  return cases.map((one) => {
    const call = other?.planned.input.call;
    if (!other || call?.kind !== 'class' || one.planned.input.call.kind !== 'class') return one;
    // Waiting would move the clock of both instances.
    const actions = isWhole ? call.actions.filter(({ kind }) => kind !== 'wait') : [];
    const entry = { ...one, other: { ...other, call: { ...call, actions } } };
    other = one;
    return entry;
  });
}

/** The shown cases come first, so that a leak is explained without a hidden case wherever that is possible. */
function sequenceOf(tests: PlannedTest[]): Entry[] {
  const cases = tests.flatMap((test) => test.cases.filter(canFollowAnother).map((planned) => ({ test, planned })));
  const shown = cases.filter((one) => !isHidden(one)).slice(0, MOST_CASES);
  const hidden = cases.filter(isHidden).slice(0, MOST_CASES);
  const repeated = (some: TestCase[]): Entry[] => withOtherInstances(some.slice(0, REPEATED_CASES), false);
  const first = [...withOtherInstances(shown, true), ...repeated(shown)];
  if (hidden.length === 0) return first;
  return [...first, ...withOtherInstances(hidden, true), ...repeated(hidden), ...repeated(shown)];
}

function ordersFor(question: TestedPlan, sequence: Entry[]): CaseOrder[] {
  return sequence.map(({ planned, other }) => ({
    input: planned.input,
    steps: stepsFor(question, planned.expected) + (other ? stepsFor(question, other.planned.expected) : 0),
    otherInstance: other?.call,
  }));
}

/** The sequence of all the question's cases, if it must be run. Odds have a check of their own. */
export function sequenceOrders(questionRun: QuestionRun): CaseOrder[] {
  const { question } = questionRun;
  return couldLeak(questionRun) && !question.chance ? ordersFor(question, sequenceOf(question.tests)) : [];
}

async function runSequence(
  questionRun: QuestionRun,
  sequence: Entry[],
  { realm, known }: { realm?: RunOptions['realm']; known?: Observation[] } = {},
): Promise<JudgedCase[]> {
  const { question, student } = questionRun;
  const observations = known ?? (await student.observeInSequence(ordersFor(question, sequence), realm));
  const cases = sequence.map(({ planned }) => planned);
  return judge(questionRun, cases, observations);
}

/** A right memo may fill the memory over hundreds of cases, so such a limit shows no leak. */
function showsLeak(judged: JudgedCase | undefined): boolean {
  return judged?.verdict.kind === 'failed' && !isMachineLimit(exceededLimit(judged.caseRun.got));
}

/** Whether the reference, run as if it were a student's code, passes its own cases in a sequence. */
export async function passesInSequence(questionRun: QuestionRun): Promise<boolean> {
  const judged = await runSequence(questionRun, sequenceOf(questionRun.question.tests));
  return judged.every(({ verdict }) => verdict.kind === 'passed');
}

/** Shorter versions of an entry, shortest first. Its second instance loses actions or, if it has none and is not last, it does. */
function withFewerActions(entry: Entry, isLast: boolean): Entry[] {
  const { planned, other } = entry;
  const beginnings = (call: ClassCall): ClassCall[] =>
    [0, 1, 2, 4]
      .filter((count) => count < call.actions.length)
      .map((count) => ({ ...call, actions: call.actions.slice(0, count) }));
  if (other) return beginnings(other.call).map((call) => ({ ...entry, other: { ...other, call } }));
  if (isLast || planned.input.call.kind !== 'class') return [];
  return beginnings(planned.input.call).map((call) => ({
    ...entry,
    planned: { ...planned, input: { ...planned.input, call } },
  }));
}

/** Leaves out second instances, ever smaller runs of earlier calls, and then actions, while the last call still fails. */
async function shrinkSequence(questionRun: QuestionRun, failing: Entry[]): Promise<Entry[]> {
  let best = failing;
  let triesLeft = SHRINK_BUDGET;
  const keepIfFailing = async (shorter: Entry[]): Promise<boolean> => {
    const fails = triesLeft-- > 0 && showsLeak((await runSequence(questionRun, shorter))[shorter.length - 1]);
    if (fails) best = shorter;
    return fails;
  };
  if (best.some(({ other }) => other)) await keepIfFailing(best.map(({ test, planned }) => ({ test, planned })));
  for (let size = best.length - 1; size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    // The first cases are the examples, which a student knows best, so later ones are left out first.
    for (let end = best.length - 1; end > 0; end -= size) {
      await keepIfFailing([...best.slice(0, Math.max(0, end - size)), ...best.slice(end)]);
    }
  }
  for (const [index, entry] of best.entries()) {
    for (const shorter of withFewerActions(entry, index === best.length - 1))
      if (await keepIfFailing(best.with(index, shorter))) break;
  }
  return best;
}

/** Runs the calls that clash in a realm that no other case has entered, so that the report can hold no other input. */
async function confirmLeak(questionRun: QuestionRun, clash: Entry[]): Promise<Leak | undefined> {
  const judged = (await runSequence(questionRun, clash, { realm: 'new' }))[clash.length - 1];
  if (!judged || !showsLeak(judged) || judged.verdict.kind !== 'failed') return undefined;
  const calls = clash.map(({ planned, other }) => ({ call: planned.input.call, otherInstance: other?.call }));
  const report = describeLeak(questionRun.question.subject, calls, judged.verdict.report);
  const hidden = clash.flatMap((entry) => (entry.other ? [entry.other, entry] : [entry])).findLast(isSecret);
  const { test } = hidden ?? (clash.at(-1) as Entry);
  const decidingCase = { planned: judged.planned, caseRun: judged.caseRun, verdict: { ...judged.verdict, report } };
  return { test, display: hidden ? 'hide' : 'show', decidingCase };
}

/** `passed` are the tests whose cases all passed on their own. Gives those of them that fail in a sequence. */
export async function findLeaks(questionRun: QuestionRun, passed: PlannedTest[]): Promise<Leak[]> {
  const { question, firstSequence } = questionRun;
  const passedAll = passed.length === question.tests.length;
  if (!couldLeak(questionRun) || question.chance || (question.allOrNothing && !passedAll)) return [];
  const sequence = sequenceOf(passed);
  const judged = await runSequence(questionRun, sequence, { known: passedAll ? firstSequence : undefined });

  const leaks: Leak[] = [];
  const tried = new Set<PlannedTest>();
  for (const [index, { test }] of sequence.entries()) {
    if (tried.has(test) || !showsLeak(judged[index])) continue;
    tried.add(test);
    const leak = await confirmLeak(questionRun, await shrinkSequence(questionRun, sequence.slice(0, index + 1)));
    if (leak) leaks.push(leak);
    if ((leak && question.allOrNothing) || tried.size === MOST_LEAKS) break;
  }
  return leaks;
}
