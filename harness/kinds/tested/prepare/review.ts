// Looks over what the reference did for anything that would make a mark unfair.
import { sameObservation } from '../../../judge/identical.js';
import { judgeCase } from '../../../judge/judge-case.js';
import { pinProblems, reviewResults } from '../../../judge/reference-checks.js';
import type { Observation } from '../../../model/observation.js';
import type { PlannedCase, Warning } from '../../../model/plan.js';
import { messageOf, type Problem } from '../../../model/problem.js';
import { showCall } from '../../../model/show.js';
import type { Comparison, FixedTest, TestedQuestion } from '../../../model/spec.js';
import { isTagged, UNDEFINED, type Value } from '../../../model/value.js';
import { REFERENCE_LIMITS } from '../../budgets.js';
import { QuestionFault } from '../../results.js';
import { checkerInput } from '../judge-cases.js';
import { describeFailure, type LiveReference } from '../live-reference.js';
import { placeOf } from '../questions.js';
import { expressionsIn } from '../snippets.js';

export interface ReferenceRun {
  question: TestedQuestion;
  reference: LiveReference;
  comparison: Comparison;
  cases: PlannedCase[];
}

/** This many cases are enough to notice a reference that is random. */
const CASES_RESEEDED = 25;

export async function checkPins(
  test: FixedTest,
  expected: Observation,
  { reference, comparison }: ReferenceRun,
): Promise<Problem[]> {
  const { place, pins } = test;
  const values: Value[] = [pins.returns ?? null, pins.argsAfter ?? null];
  let evaluated = pins;
  if (expressionsIn(values).length > 0) {
    const [outcome] = await reference.call(undefined, [values]);
    if (outcome?.kind !== 'returned')
      return [{ place, message: `The $ts of a pin failed: ${outcome && describeFailure(outcome)}.` }];
    const [returns, argsAfter] = outcome.value as [Value, Value[]];
    evaluated = { ...pins, ...(pins.returns !== undefined && { returns }), ...(pins.argsAfter && { argsAfter }) };
  }
  return pinProblems({ ...test, pins: evaluated }, expected, comparison).map((message) => ({ place, message }));
}

async function checkChecker({
  question,
  reference,
  cases,
}: ReferenceRun): Promise<{ problems: Problem[]; warnings: Warning[] }> {
  const { checker } = question.compare;
  const inputs = cases.flatMap(({ input, expected }) => {
    const args = checkerInput(input, expected, expected);
    return args ? [{ input, args }] : [];
  });
  const [first] = inputs;
  if (checker === undefined || !first) return { problems: [], warnings: [] };
  const place = placeOf(question, 'compare.checker');
  const checks = await reference.check(
    checker,
    inputs.map(({ args }) => args),
  );
  const index = checks.findIndex(({ kind }) => kind === 'refused');
  const [refusal, refused] = [checks[index], inputs[index]];
  if (refusal?.kind === 'refused' && refused) {
    const call = showCall(question.subject, refused.input.call);
    return {
      problems: [{ place, message: `The checker refuses the reference's own answer to ${call}: ${refusal.message}` }],
      warnings: [],
    };
  }
  try {
    await reference.check(checker, [[UNDEFINED, ...first.args.slice(1)]]);
    return { problems: [], warnings: [] };
  } catch (error) {
    if (!(error instanceof QuestionFault)) throw error;
    return {
      problems: [],
      warnings: [{ place, message: `${messageOf(error)} A student who forgets to return would not be marked.` }],
    };
  }
}

/** In a new realm and in the opposite order, every case must come out the same. */
async function checkRepeatable({ question, reference, cases }: ReferenceRun): Promise<Problem[]> {
  const reversed = cases.toReversed();
  const again = await reference.observe(
    reversed.map(({ input }) => input),
    { realm: 'new', steps: REFERENCE_LIMITS.steps },
  );
  const differing = reversed.find(({ expected }, index) => !sameObservation(expected, again[index] as Observation));
  if (!differing) return [];
  const call = showCall(question.subject, differing.input.call);
  const message = `The reference is not repeatable: ${call} gave two different results. Remove what it carries from one case to the next.`;
  return [{ place: question.place, message }];
}

/** Without `chance`, a random reference fails every student who draws in another order. A `seed` says that this is meant. */
async function checkRandomness({ question, reference, cases, comparison }: ReferenceRun): Promise<Warning[]> {
  const isMeant = question.tests.some((test) => test.kind === 'fixed' && test.seed !== undefined);
  if (isMeant || question.chance || question.uses.length > 0 || comparison.checker !== undefined) return [];
  const tried = Array.from(
    { length: CASES_RESEEDED },
    (_, index) => cases[Math.floor((index * cases.length) / CASES_RESEEDED)] as PlannedCase,
  );
  const reseeded = tried.map(({ input }, index) => ({ ...input, seed: input.seed + index + 1 }));
  const again = await reference.observe(reseeded, { steps: REFERENCE_LIMITS.steps });
  const terms = { subject: question.subject, comparison, limits: { ...REFERENCE_LIMITS, memoryMb: 0 } };
  const differing = tried.find(
    (one, index) => judgeCase(terms, { ...one, got: again[index] as Observation }).kind === 'failed',
  );
  if (!differing) return [];
  const message =
    `The reference is not repeatable: ${showCall(question.subject, differing.input.call)} depends on random numbers, so a ` +
    'right answer that draws them differently would fail. Set "chance": true, or give a test a "seed" if the same draws are required.';
  return [{ place: question.place, message, isSerious: true }];
}

function checkObserved({ question, cases }: ReferenceRun): Warning[] {
  const read = cases.flatMap(({ expected }) => expected.moments ?? []).flatMap(({ observed }) => observed);
  const isUndefined = ([, outcome]: (typeof read)[number]): boolean =>
    outcome.kind === 'returned' && isTagged(outcome.value) && outcome.value.kind === 'undefined';
  return question.observe
    .filter((member) => read.length > 0 && read.filter(([name]) => name === member).every(isUndefined))
    .map((member) => ({
      place: placeOf(question, 'observe'),
      message: `"${member}" is always undefined in the reference. Check its spelling.`,
    }));
}

export async function review(seen: ReferenceRun): Promise<{ problems: Problem[]; warnings: Warning[] }> {
  const { place } = seen.question;
  const results = reviewResults(seen.question, seen.cases);
  const checker = await checkChecker(seen);
  return {
    problems: [
      ...results.errors.map((message) => ({ place, message })),
      ...checker.problems,
      ...(await checkRepeatable(seen)),
    ],
    warnings: [
      ...results.warnings.map((message) => ({ place, message })),
      ...checker.warnings,
      ...checkObserved(seen),
      ...(await checkRandomness(seen)),
    ],
  };
}
