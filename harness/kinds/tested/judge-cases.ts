// Runs cases on a student's code and judges each.
import type { CaseRun, CheckerResult, JudgeSettings } from '../../judge/case-run.js';
import { judgeCase } from '../../judge/judge-case.js';
import type { Case } from '../../model/case.js';
import type { Observation } from '../../model/observation.js';
import type { PlannedCase, TestedPlan } from '../../model/plan.js';
import type { Verdict } from '../../model/results.js';
import { isTagged, type Value } from '../../model/value.js';
import type { EndOfInput } from '../../realm/protocol.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { stepsFor } from '../budgets.js';
import { typeVerdict } from '../suite-types.js';
import { casesOf, type JudgedCase, type QuestionRun } from './question-run.js';
import { failedAtEndOfInput } from './reruns.js';
import type { CaseOrder } from './runner.js';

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

/** What a checker is called with for each method that a class's case calls, if the reference's method returns a value. */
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
    expected,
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

function verdictOn({ question, checkedSuites }: QuestionRun, caseRun: CaseRun): Verdict {
  const { expected, got, checks } = caseRun;
  if (got === expected && got.outcome.kind === 'returned' && !checks) return { kind: 'passed' };
  const verdict = judgeCase(termsFor(question, expected), caseRun);
  const { call } = caseRun.input;
  const ofTypes =
    verdict.kind === 'passed' && call.kind === 'suite' && typeVerdict(call.name, checkedSuites?.get(call.file));
  return ofTypes ? { kind: 'failed', ...ofTypes } : verdict;
}

export async function judge(
  questionRun: QuestionRun,
  cases: PlannedCase[],
  observations: Observation[],
): Promise<JudgedCase[]> {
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
        return (verdict ??= verdictOn(questionRun, caseRun));
      },
    };
  });
}

async function judgeWithRetries(
  questionRun: QuestionRun,
  cases: PlannedCase[],
  observations: Observation[],
  options: RunOptions,
): Promise<JudgedCase[]> {
  const judged = await judge(questionRun, cases, observations);
  for (const atEndOfInput of ['stops', 'gives-null'] as const) {
    const failed = judged.filter(failedAtEndOfInput);
    if (failed.length === 0) break;
    const again = failed.map(({ planned }) => planned);
    const retried = await judge(questionRun, again, await observe(questionRun, again, options, atEndOfInput));
    for (const [index, retry] of retried.entries()) {
      if (retry.verdict.kind === 'passed') judged[judged.indexOf(failed[index] as JudgedCase)] = retry;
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
