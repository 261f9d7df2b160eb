// Runs a question's tests on one submission, as far as its mark needs.
import type { PlannedCase, PlannedTest } from '../model/plan.js';
import type { Verdict } from '../model/results.js';
import type { RunOptions } from '../sandbox/sandbox.js';
import { compareOdds, drawAlike } from './chance.js';
import { limitPassed } from './limits.js';
import { type Examination, type Judged, judgeCases } from './trials.js';

/** `telling` is the first case that failed, or else the first that is undecided, or else the first. Absent: skipped. */
export interface TestRun {
  test: PlannedTest;
  telling?: Judged;
}

export const hasPassed = ({ telling }: TestRun): boolean => telling?.verdict.kind === 'passed';

export const hasFailed = ({ telling }: TestRun): boolean => telling?.verdict.kind === 'failed';

function tellingCase(test: PlannedTest, judged: Judged[]): Judged | undefined {
  const first = (kind: Verdict['kind']): Judged | undefined => judged.find(({ verdict }) => verdict.kind === kind);
  return first('failed') ?? (judged.length === test.cases.length ? (first('undecided') ?? judged[0]) : undefined);
}

/** All cases go to the sandbox at once. A limit ends its own test, and the question too where it is all or nothing. */
async function judgeTests(examination: Examination, realm: RunOptions['realm']): Promise<Map<PlannedTest, Judged[]>> {
  const { tests, allOrNothing } = examination.question;
  const results = new Map<PlannedTest, Judged[]>();
  for (let waiting = tests; waiting.length > 0; waiting = waiting.filter((test) => !results.has(test))) {
    const judged = await judgeCases(
      examination,
      waiting.flatMap(({ cases }) => cases),
      { realm, endsAtLimit: true },
    );
    let start = 0;
    for (const test of waiting) {
      if (start < judged.length) results.set(test, judged.slice(start, (start += test.cases.length)));
    }
    if (allOrNothing) break;
  }
  return results;
}

/** A limit or a checker's refusal stands. Any other result of a single run says nothing about the odds. */
function needsOdds({ verdict, trial }: Judged): boolean {
  const isCrash = trial.got.outcome.kind === 'missing' || limitPassed(trial.got) !== undefined;
  return verdict.kind !== 'failed' || !(isCrash || trial.checks?.first?.kind === 'refused');
}

/** In a kit, where there is no reference to compare odds with. */
function leftOpen(one: Judged): Judged {
  const { verdict } = one;
  if (verdict.kind !== 'failed' || verdict.status !== 'wrong') return one;
  const message = 'The result is random, so it may differ from the example and still be right.';
  return { ...one, verdict: { kind: 'undecided', report: { ...verdict.report, message, hint: undefined } } };
}

async function judgeByOdds(examination: Examination, results: Map<PlannedTest, Judged[]>): Promise<void> {
  const { reference, question } = examination;
  if (!reference) return results.forEach((judged, test) => results.set(test, judged.map(leftOpen)));
  const all = [...results.values()].flat();
  const isDecided = question.allOrNothing && !all.every(needsOdds);
  const alike = isDecided
    ? new Set<PlannedCase>()
    : await drawAlike(
        examination,
        all.filter(needsOdds).map(({ planned }) => planned),
      );
  let isOver = isDecided;
  for (const [test, judged] of results) {
    const settled: Judged[] = [];
    for (const one of judged) {
      if (!needsOdds(one)) settled.push(one);
      else if (alike.has(one.planned)) settled.push({ ...one, verdict: { kind: 'passed' } });
      else if (!isOver)
        settled.push({ ...one, verdict: await compareOdds(examination, reference.runner, one.planned) });
      if (settled.at(-1)?.verdict.kind === 'failed') break;
    }
    results.set(test, settled);
    isOver ||= question.allOrNothing && settled.at(-1)?.verdict.kind === 'failed';
  }
}

export async function runTests(examination: Examination, realm?: RunOptions['realm']): Promise<TestRun[]> {
  const results = await judgeTests(examination, realm);
  if (examination.question.chance) await judgeByOdds(examination, results);
  return examination.question.tests.map((test) => ({ test, telling: tellingCase(test, results.get(test) ?? []) }));
}

/** Every case of a test, for an appeal. Only a limit that is slow to reach cuts it short. */
export async function judgeEveryCase(examination: Examination, test: PlannedTest): Promise<Judged[]> {
  const { question, reference } = examination;
  const all: Judged[] = [];
  while (all.length < test.cases.length) {
    all.push(...(await judgeCases(examination, test.cases.slice(all.length), { endsAtLimit: true })));
    const limit = limitPassed((all.at(-1) as Judged).trial.got);
    if (limit === 'cpu' || limit === 'memory') break;
  }
  if (!question.chance || !reference) return all;
  const alike = await drawAlike(
    examination,
    all.filter(needsOdds).map(({ planned }) => planned),
  );
  const judge = async (one: Judged): Promise<Judged> => {
    if (!needsOdds(one)) return one;
    return {
      ...one,
      verdict: alike.has(one.planned)
        ? { kind: 'passed' }
        : await compareOdds(examination, reference.runner, one.planned),
    };
  };
  return Promise.all(all.map(judge));
}
