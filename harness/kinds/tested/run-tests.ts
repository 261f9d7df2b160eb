// Runs a question's tests on one submission, as far as its mark needs.
import { exceededLimit } from '../../model/observation.js';
import type { PlannedTest } from '../../model/plan.js';
import type { Verdict } from '../../model/results.js';
import type { RunOptions } from '../../realm/sandbox.js';
import { judgeCases, judgeFirstRun } from './judge-cases.js';
import { findLeaks } from './leaked-state.js';
import { oddsVerdicts } from './odds.js';
import { casesOf, type JudgedCase, type QuestionRun } from './question-run.js';
import { continuesAfterLimit, isSlowLimit } from './reruns.js';

/** `decidingCase` is the first case that failed, or else the first that is undecided, or else the first. A skipped test has none. */
export interface TestRun {
  test: PlannedTest;
  decidingCase?: JudgedCase;
  /** Whether the case fails only after other calls. `leaked-state.ts` has then shrunk and confirmed it already. */
  isLeak?: true;
}

/** The tests of a question, and the code that they were run on. */
export interface TestedCode {
  questionRun: QuestionRun;
  tests: TestRun[];
}

export const hasPassed = ({ decidingCase }: TestRun): boolean => decidingCase?.verdict.kind === 'passed';

export const hasFailed = ({ decidingCase }: TestRun): boolean => decidingCase?.verdict.kind === 'failed';

function decidingCaseOf(test: PlannedTest, judged: JudgedCase[]): JudgedCase | undefined {
  const first = (kind: Verdict['kind']): JudgedCase | undefined => judged.find(({ verdict }) => verdict.kind === kind);
  return first('failed') ?? (judged.length === test.cases.length ? (first('undecided') ?? judged[0]) : undefined);
}

/** All cases go to the sandbox at once. A limit ends its own test, and the question too where it is all or nothing. */
async function judgeTests(
  questionRun: QuestionRun,
  realm: RunOptions['realm'],
): Promise<Map<PlannedTest, JudgedCase[]>> {
  const { tests } = questionRun.question;
  const results = new Map<PlannedTest, JudgedCase[]>();
  for (let waiting = tests; waiting.length > 0; waiting = waiting.filter((test) => !results.has(test))) {
    const judged = await (waiting === tests && realm === undefined
      ? judgeFirstRun(questionRun)
      : judgeCases(questionRun, casesOf({ tests: waiting }), { realm, endsAtLimit: true }));
    let start = 0;
    for (const test of waiting) {
      if (start < judged.length) results.set(test, judged.slice(start, (start += test.cases.length)));
    }
    if (!continuesAfterLimit(questionRun.question)) break;
  }
  return results;
}

function withVerdicts(cases: JudgedCase[], verdicts: Map<JudgedCase, Verdict>): JudgedCase[] {
  return cases.flatMap((one) => {
    const verdict = verdicts.get(one);
    return verdict ? { planned: one.planned, caseRun: one.caseRun, verdict } : [];
  });
}

export async function runTests(questionRun: QuestionRun, realm?: RunOptions['realm']): Promise<TestRun[]> {
  const results = await judgeTests(questionRun, realm);
  if (questionRun.question.chance) {
    const verdicts = await oddsVerdicts(questionRun, [...results.values()].flat(), questionRun.question.allOrNothing);
    results.forEach((cases, test) => results.set(test, withVerdicts(cases, verdicts)));
  }
  const runs = questionRun.question.tests.map((test) => ({
    test,
    decidingCase: decidingCaseOf(test, results.get(test) ?? []),
  }));
  const leaks = await findLeaks(
    questionRun,
    runs.flatMap((run) => (hasPassed(run) ? run.test : [])),
  );
  return runs.map((run) => {
    const leak = leaks.find(({ test }) => test === run.test);
    return leak ? { test: { ...run.test, display: leak.display }, decidingCase: leak.decidingCase, isLeak: true } : run;
  });
}

/** Judges every case of a test, for an appeal. It stops early only at the CPU or memory limit. */
export async function judgeEveryCase(questionRun: QuestionRun, test: PlannedTest): Promise<JudgedCase[]> {
  const all: JudgedCase[] = [];
  while (all.length < test.cases.length) {
    all.push(...(await judgeCases(questionRun, test.cases.slice(all.length), { endsAtLimit: true })));
    if (isSlowLimit(exceededLimit((all.at(-1) as JudgedCase).caseRun.got))) break;
  }
  return questionRun.question.chance ? withVerdicts(all, await oddsVerdicts(questionRun, all, false)) : all;
}
