// Runs cases on a student's code and judges each.
import { type CheckerResult, judgeCase, type JudgeSettings, type CaseRun } from '../../judge/judge-case.js';
import type { Case } from '../../model/case.js';
import type { Observation } from '../../model/observation.js';
import type { PlannedCase, TestedPlan } from '../../model/plan.js';
import type { Verdict } from '../../model/results.js';
import { isTagged, type Value } from '../../model/value.js';
import type { EndOfInput } from '../../realm/protocol.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { stepsFor } from '../budgets.js';
import type { CaseOrder, Runner } from './runner.js';
import type { Tools } from '../plan-runtime.js';

/** One question, and one submission's code to try it on. */
export interface QuestionRun extends Tools {
  question: TestedPlan;
  student: Runner;
  /** What the question's cases did, up to the first that passed a limit, once they have been run. */
  firstRun?: Observation[];
  /** What the same cases did when they were run one after another, without loading the code afresh. */
  firstSequence?: Observation[];
  /** For each case whose first samples have been taken, a digest of them. */
  firstSamples?: Map<PlannedCase, string>;
}

export interface JudgedCase {
  planned: PlannedCase;
  caseRun: CaseRun;
  /** Worked out when first read, since putting a failure into words is slow. */
  readonly verdict: Verdict;
}

export function casesOf({ tests }: Pick<TestedPlan, 'tests'>): PlannedCase[] {
  return tests.flatMap(({ cases }) => cases);
}

export function termsFor(question: TestedPlan, expected: Observation): JudgeSettings {
  const { subject, comparison, limits } = question;
  return { subject, comparison, limits: { ...limits, steps: stepsFor(question, expected) } };
}

/** What a checker is called with, where there is a returned value on both sides. */
export function checkerInput({ call }: Case, expected?: Observation, got?: Observation): Value[] | undefined {
  if (expected?.outcome.kind !== 'returned' || got?.outcome.kind !== 'returned') return undefined;
  if (call.kind === 'class' || call.kind === 'suite') return undefined;
  if (call.kind === 'program') return [got.printed, expected.printed, []];
  return [got.outcome.value, expected.outcome.value, call.kind === 'function' ? call.args : []];
}

/** The same for each method that a class's case calls, where the reference's gives something back. */
function momentInputs({ input: { call }, expected, got }: CaseRun): (Value[] | undefined)[] {
  if (call.kind !== 'class') return [];
  return (expected.moments ?? []).map(({ outcome: wanted }, index) => {
    const [action, given] = [call.actions[index - 1], got.moments?.[index]?.outcome];
    if (action?.kind !== 'call' || wanted.kind !== 'returned' || given?.kind !== 'returned') return undefined;
    return isTagged(wanted.value) && wanted.value.kind === 'undefined'
      ? undefined
      : [given.value, wanted.value, action.args];
  });
}

async function withChecks({ question, checker }: QuestionRun, caseRuns: CaseRun[]): Promise<CaseRun[]> {
  const name = question.comparison.checker;
  if (name === undefined) return caseRuns;
  const inputs = caseRuns.map((caseRun) => {
    const { input, expected, got } = caseRun;
    return [
      checkerInput(input, expected, got),
      checkerInput(input, expected.second, got.second),
      ...momentInputs(caseRun),
    ];
  });
  const asked = inputs.flat().filter((input) => input !== undefined);
  const answers = checker ? await checker.check(name, asked) : asked.map((): CheckerResult => ({ kind: 'undecided' }));
  const checks = new Map<unknown, CheckerResult | undefined>(asked.map((input, index) => [input, answers[index]]));
  return caseRuns.map((caseRun, index) => {
    const [first, second, ...moments] = (inputs[index] ?? []).map((input) => checks.get(input));
    return { ...caseRun, checks: { first, second, moments } };
  });
}

export function ordersFor(question: TestedPlan, cases: PlannedCase[], atEndOfInput?: EndOfInput): CaseOrder[] {
  return cases.map(({ input, expected }) => ({
    input,
    steps: stepsFor(question, expected),
    twice: expected.second && true,
    atEndOfInput,
  }));
}

function observe(
  { question, student }: QuestionRun,
  cases: PlannedCase[],
  options: RunOptions,
  atEndOfInput?: EndOfInput,
): Promise<Observation[]> {
  const orders = ordersFor(question, cases, atEndOfInput);
  return student.observe(orders, { ...options, isAllOrNothing: question.allOrNothing });
}

export async function judge(
  questionRun: QuestionRun,
  cases: PlannedCase[],
  observations: Observation[],
): Promise<JudgedCase[]> {
  const { question } = questionRun;
  const caseRuns = observations.map((got, index): CaseRun => {
    const { input, expected } = cases[index] as PlannedCase;
    return { input, expected, got };
  });
  return (await withChecks(questionRun, caseRuns)).map((caseRun, index) => {
    let verdict: Verdict | undefined;
    return {
      planned: cases[index] as PlannedCase,
      caseRun,
      get verdict() {
        return (verdict ??= judgeCase(termsFor(question, caseRun.expected), caseRun));
      },
    };
  });
}

/**
 * A question past the end of input throws here. In Node it is never answered, and a browser's `prompt` gives null.
 * Code that is written for either gets another try that way.
 */
async function judgeWithRetries(
  questionRun: QuestionRun,
  cases: PlannedCase[],
  observations: Observation[],
  options: RunOptions,
): Promise<JudgedCase[]> {
  const judged = await judge(questionRun, cases, observations);
  for (const atEndOfInput of ['stops', 'gives-null'] as const) {
    const doubtful = judged.filter((one) => one.caseRun.got.ranOutOfInput && one.verdict.kind === 'failed');
    if (doubtful.length === 0) break;
    const again = doubtful.map(({ planned }) => planned);
    const retried = await judge(questionRun, again, await observe(questionRun, again, options, atEndOfInput));
    for (const [index, retry] of retried.entries()) {
      if (retry.verdict.kind === 'passed') judged[judged.indexOf(doubtful[index] as JudgedCase)] = retry;
    }
  }
  return judged;
}

/** With `endsAtLimit`, the cases after one that passed a limit are left out. */
export async function judgeCases(
  questionRun: QuestionRun,
  cases: PlannedCase[],
  options: RunOptions = {},
): Promise<JudgedCase[]> {
  return judgeWithRetries(questionRun, cases, await observe(questionRun, cases, options), options);
}

/** The question's cases up to the first that passes a limit. They are run once, however often this is asked. */
export async function judgeFirstRun(questionRun: QuestionRun): Promise<JudgedCase[]> {
  const [cases, options] = [casesOf(questionRun.question), { endsAtLimit: true }];
  questionRun.firstRun ??= await observe(questionRun, cases, options);
  return judgeWithRetries(questionRun, cases, questionRun.firstRun, options);
}
