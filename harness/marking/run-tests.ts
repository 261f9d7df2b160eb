// Runs a question's tests on one submission, as far as its mark needs.
import { limitPassed } from '../model/observation.js';
import type { PlannedTest } from '../model/plan.js';
import type { Verdict } from '../model/results.js';
import type { RunOptions } from '../realm/sandbox.js';
import { findLeaks } from './leaked-state.js';
import { oddsVerdicts } from './odds-verdicts.js';
import { casesOf, type QuestionRun, type Judged, judgeCases, judgeFirstRun } from './trials.js';

/** `telling` is the first case that failed, or else the first that is undecided, or else the first. Absent: skipped. */
export interface TestRun {
  test: PlannedTest;
  telling?: Judged;
  /** Whether the case fails only after other calls. It has then been shrunk and confirmed already. */
  isLeak?: true;
}

export const hasPassed = ({ telling }: TestRun): boolean => telling?.verdict.kind === 'passed';

export const hasFailed = ({ telling }: TestRun): boolean => telling?.verdict.kind === 'failed';

function tellingCase(test: PlannedTest, judged: Judged[]): Judged | undefined {
  const first = (kind: Verdict['kind']): Judged | undefined => judged.find(({ verdict }) => verdict.kind === kind);
  return first('failed') ?? (judged.length === test.cases.length ? (first('undecided') ?? judged[0]) : undefined);
}

/** All cases go to the sandbox at once. A limit ends its own test, and the question too where it is all or nothing. */
async function judgeTests(examination: QuestionRun, realm: RunOptions['realm']): Promise<Map<PlannedTest, Judged[]>> {
  const { tests, allOrNothing } = examination.question;
  const results = new Map<PlannedTest, Judged[]>();
  for (let waiting = tests; waiting.length > 0; waiting = waiting.filter((test) => !results.has(test))) {
    const judged = await (waiting === tests && realm === undefined
      ? judgeFirstRun(examination)
      : judgeCases(examination, casesOf({ tests: waiting }), { realm, endsAtLimit: true }));
    let start = 0;
    for (const test of waiting) {
      if (start < judged.length) results.set(test, judged.slice(start, (start += test.cases.length)));
    }
    if (allOrNothing) break;
  }
  return results;
}

function withVerdicts(cases: Judged[], verdicts: Map<Judged, Verdict>): Judged[] {
  return cases.flatMap((one) => {
    const verdict = verdicts.get(one);
    return verdict ? { planned: one.planned, trial: one.trial, verdict } : [];
  });
}

export async function runTests(examination: QuestionRun, realm?: RunOptions['realm']): Promise<TestRun[]> {
  const results = await judgeTests(examination, realm);
  if (examination.question.chance) {
    const verdicts = await oddsVerdicts(examination, [...results.values()].flat(), examination.question.allOrNothing);
    results.forEach((cases, test) => results.set(test, withVerdicts(cases, verdicts)));
  }
  const runs = examination.question.tests.map((test) => ({
    test,
    telling: tellingCase(test, results.get(test) ?? []),
  }));
  const leaks = await findLeaks(
    examination,
    runs.flatMap((run) => (hasPassed(run) ? run.test : [])),
  );
  return runs.map((run) => {
    const leak = leaks.find(({ test }) => test === run.test);
    return leak ? { test: { ...run.test, display: leak.display }, telling: leak.telling, isLeak: true } : run;
  });
}

/** Every case of a test, for an appeal. Only a limit that is slow to reach cuts it short. */
export async function judgeEveryCase(examination: QuestionRun, test: PlannedTest): Promise<Judged[]> {
  const all: Judged[] = [];
  while (all.length < test.cases.length) {
    all.push(...(await judgeCases(examination, test.cases.slice(all.length), { endsAtLimit: true })));
    const limit = limitPassed((all.at(-1) as Judged).trial.got);
    if (limit === 'cpu' || limit === 'memory') break;
  }
  return examination.question.chance ? withVerdicts(all, await oddsVerdicts(examination, all, false)) : all;
}
