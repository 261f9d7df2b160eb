// Replaces the verdicts of a `chance` question's single runs by verdicts on its odds, with as few samples as will do.
import { shortDigestOf } from '../../files/digest.js';
import { judgeOdds, type OddsVerdict, samplesPerInput } from '../../judge/odds.js';
import { brokenReference } from '../../judge/reference-checks.js';
import type { Tally } from '../../model/observation.js';
import type { PlannedCase, TestedPlan } from '../../model/plan.js';
import type { Verdict } from '../../model/results.js';
import { stepsFor } from '../budgets.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { QuestionFault } from '../results.js';
import { judgeFirstRun, termsFor } from './judge-cases.js';
import { canFollowAnother } from './leaked-state.js';
import { casesOf, type JudgedCase, type QuestionRun, toolsFor } from './question-run.js';
import { couldLeak, needsOdds } from './reruns.js';
import type { Runner, SampleOrder } from './runner.js';

function afterEarlierCalls(verdict: Verdict): Verdict {
  if (verdict.kind !== 'failed') return verdict;
  const hint =
    'The first call is right, but later calls depend on it. Draw the random number inside the function, and keep nothing in a variable outside it.';
  return { ...verdict, report: { ...verdict.report, hint, afterEarlierCall: true } };
}

/** A kit has no reference to compare odds with, so a different result is left undecided. */
function leftOpen({ verdict }: JudgedCase): Verdict {
  if (verdict.kind !== 'failed' || verdict.status !== 'wrong') return verdict;
  const message = 'The result is random, so it may differ from the example and still be right.';
  return { kind: 'undecided', report: { ...verdict.report, message, hint: undefined } };
}

/** With `endsAtFailure`, this stops at the first failure, and the remaining cases get no verdict. */
export async function oddsVerdicts(
  questionRun: QuestionRun,
  cases: JudgedCase[],
  endsAtFailure: boolean,
): Promise<Map<JudgedCase, Verdict>> {
  const { reference } = questionRun;
  if (!reference) return new Map(cases.map((one) => [one, leftOpen(one)]));
  const verdicts = new Map(cases.filter((one) => !needsOdds(questionRun, one)).map((one) => [one, one.verdict]));
  if (endsAtFailure && verdicts.size > 0) return verdicts;

  const open = cases.filter((one) => needsOdds(questionRun, one));
  const alike = await drawAlike(
    questionRun,
    open.map(({ planned }) => planned),
  );
  for (const one of open) if (alike.has(one.planned)) verdicts.set(one, { kind: 'passed' });
  // A second comparison is ten times the work, so it waits until every input has had its first.
  const pending = open.filter((one) => !verdicts.has(one)).map((one): [JudgedCase, SampleOptions] => [one, {}]);
  const leaksState = async ({ planned }: JudgedCase): Promise<boolean> =>
    couldLeak(questionRun) && canFollowAnother(planned) && carriesState(questionRun, planned);
  for (const [one, options] of pending) {
    const verdict: OddsVerdict = await compareOdds(questionRun, reference.runner, one.planned, options);
    const { closerLook } = verdict;
    if (options.closerLook === undefined && closerLook !== undefined) pending.push([one, { ...options, closerLook }]);
    else if (options.loadsOnce) verdicts.set(one, afterEarlierCalls(verdict));
    else if (verdict.kind === 'passed' && (await leaksState(one))) pending.push([one, { loadsOnce: true }]);
    else verdicts.set(one, verdict);
    if (endsAtFailure && verdict.kind === 'failed') break;
  }
  return verdicts;
}

/** Whether the code passes with no statistics, by giving the reference's results on the same random numbers. */
export async function drawsAllAlike(questionRun: QuestionRun): Promise<boolean> {
  const cases = casesOf(questionRun.question);
  const judged = await judgeFirstRun(questionRun);
  return (
    judged.every((one) => needsOdds(questionRun, one)) && (await drawAlike(questionRun, cases)).size === cases.length
  );
}

/** Each sample has a stream of random numbers to itself. The statistics need all of these to be independent. */
const FIRST_STREAM = { shared: 0, student: 1e6, reference: 2e6, closerLook: 1e7 };

/** How many samples use the same random numbers as the reference: in all for a question, and at least for each input. */
const SHARED_SAMPLES = { question: 500, input: 80 };

interface Streams {
  firstStream: number;
  count: number;
  loadsOnce?: boolean;
}

/** The reference is sampled once for the class. */
const referenceTallies = new WeakMap<PlannedCase, Map<number, Promise<Tally[]>>>();

function ordersFor(question: TestedPlan, cases: PlannedCase[], streams: Streams): SampleOrder[] {
  return cases.map(({ input, expected }) => ({ input, steps: stepsFor(question, expected), ...streams }));
}

function sample(runner: Runner, question: TestedPlan, cases: PlannedCase[], streams: Streams): Promise<Tally[]> {
  return runner.sample(ordersFor(question, cases, streams));
}

export function sharedStreams({ chance }: TestedPlan): Streams {
  const count = Math.max(SHARED_SAMPLES.input, Math.ceil(SHARED_SAMPLES.question / (chance?.inputs ?? 1)));
  // One load is enough, since leaked state cannot make wrong code match the reference in every sample.
  // If it makes right code differ, the odds are compared instead.
  return { firstStream: FIRST_STREAM.shared, count, loadsOnce: true };
}

function checkedTally(tally: Tally = []): Tally {
  const breakage = tally.map(([observation]) => brokenReference(observation)).find(Boolean);
  if (breakage) throw new QuestionFault(`On some random numbers: ${breakage}`);
  return tally;
}

export async function withFirstSamples(question: TestedPlan, runtime: PlanRuntime): Promise<TestedPlan> {
  const runner = toolsFor(runtime, question).reference?.runner as Runner;
  const streams = sharedStreams(question);
  let isStateless = true;
  const tests = question.tests.map(async (test) => {
    // A reference that crashes now and then is refused here, where every run starts afresh.
    const afresh = (await sample(runner, question, test.cases, { ...streams, loadsOnce: false })).map(checkedTally);
    const tallies = await sample(runner, question, test.cases, streams);
    if (shortDigestOf(afresh) !== shortDigestOf(tallies)) isStateless = false;
    return {
      ...test,
      cases: test.cases.map((one, index) => ({ ...one, firstSamples: shortDigestOf(tallies[index]) })),
    };
  });
  return { ...question, tests: await Promise.all(tests), isStateless };
}

export function firstSampleOrders(question: TestedPlan, cases: PlannedCase[]): SampleOrder[] {
  return ordersFor(question, cases, sharedStreams(question));
}

export function noteFirstSamples(questionRun: QuestionRun, cases: PlannedCase[], tallies: Tally[]): void {
  const known = (questionRun.firstSamples ??= new Map());
  cases.forEach((one, index) => known.set(one, shortDigestOf(tallies[index])));
}

/** Which cases give exactly the reference's results on the same random numbers, and so need no statistics. */
async function drawAlike(questionRun: QuestionRun, cases: PlannedCase[]): Promise<Set<PlannedCase>> {
  const { question, student } = questionRun;
  const untried = cases.filter((one) => !questionRun.firstSamples?.has(one));
  noteFirstSamples(questionRun, untried, await student.sample(firstSampleOrders(question, untried)));
  return new Set(cases.filter((one) => questionRun.firstSamples?.get(one) === one.firstSamples));
}

/** Whether the first samples, which share one load of the code, differ from the same samples with a load for each. */
async function carriesState(questionRun: QuestionRun, planned: PlannedCase): Promise<boolean> {
  const { question, student, firstSamples } = questionRun;
  const [afresh] = await sample(student, question, [planned], { ...sharedStreams(question), loadsOnce: false });
  return shortDigestOf(afresh) !== firstSamples?.get(planned);
}

/** How the samples for one comparison of odds are taken. */
interface SampleOptions {
  /** Set for a second, larger comparison: the number of samples that the first one asked for. */
  closerLook?: number;
  /** Whether the student's samples share one load of the code, so that state carries over. */
  loadsOnce?: boolean;
}

async function compareOdds(
  { question, student }: QuestionRun,
  reference: Runner,
  planned: PlannedCase,
  { closerLook, loadsOnce }: SampleOptions,
): Promise<OddsVerdict> {
  const inputs = question.chance?.inputs ?? 1;
  const [offset, count] =
    closerLook === undefined ? [0, samplesPerInput(inputs)] : [FIRST_STREAM.closerLook, closerLook];
  const from = (runner: Runner, first: number): Promise<Tally[]> =>
    sample(runner, question, [planned], {
      firstStream: offset + first,
      count,
      loadsOnce: loadsOnce && runner === student,
    });
  const known = referenceTallies.get(planned) ?? new Map<number, Promise<Tally[]>>();
  referenceTallies.set(planned, known);
  if (!known.has(offset)) known.set(offset, from(reference, FIRST_STREAM.reference));
  const [theirs, ours] = await Promise.all([from(student, FIRST_STREAM.student), known.get(offset)]);
  return judgeOdds(
    termsFor(question, planned.expected),
    planned.input,
    checkedTally(ours?.[0]),
    theirs[0] ?? [],
    inputs,
  );
}
