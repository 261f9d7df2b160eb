// Puts what was found about one question into the form of results.json.
import type { StaticAnalysis } from '../../compile/static-analysis.js';
import { showOutcome } from '../../judge/endings.js';
import { describeCase } from '../../judge/judge-case.js';
import { score } from '../../judge/score.js';
import { isMachineLimit, exceededLimit, type Outcome } from '../../model/observation.js';
import type { TestedPlan } from '../../model/plan.js';
import type { Problem } from '../../model/problem.js';
import type { CaseReport, Diagnostic, QuestionResult, Status, TestResult } from '../../model/results.js';
import type { Skipped } from '../../realm/sandbox.js';
import { settledResult } from '../results.js';
import { isShown } from '../test-list.js';
import { withEvidence } from './feedback/evidence.js';
import { termsFor } from './judge-cases.js';
import type { JudgedCase } from './question-run.js';
import { hasPassed, type TestRun } from './run-tests.js';

export function reportOn(question: TestedPlan, judged: JudgedCase): CaseReport {
  const { verdict, caseRun } = judged;
  if (verdict.kind !== 'passed') return withEvidence(question, judged, verdict.report);
  const { message, hint: _, place: __, ...report } = describeCase(termsFor(question, caseRun.expected), caseRun);
  return message === undefined
    ? report
    : { ...report, hint: 'The result is random, so it differs from the example. Its odds are right.' };
}

function testResult(question: TestedPlan, { test, decidingCase }: TestRun): TestResult {
  const { name, kind } = test;
  const outcome = decidingCase?.verdict.kind ?? 'skipped';
  const hidden = !isShown(test, outcome === 'passed');
  const isReported = decidingCase && (outcome !== 'passed' || (!hidden && kind !== 'random'));
  return { name, kind, outcome, hidden, report: isReported ? reportOn(question, decidingCase) : undefined };
}

function whySkipped(outcome: Outcome): string {
  if (outcome.kind === 'out-of-input') return 'it asks for input';
  if (outcome.kind === 'exited') return 'it ends the program';
  return outcome.kind === 'stopped'
    ? `it passes a limit (${showOutcome(outcome)})`
    : `it fails (${showOutcome(outcome)})`;
}

/** A file that is also a program asks for input and exits, as it should. */
const isUsualInProgram = ({ kind }: Outcome): boolean => kind === 'out-of-input' || kind === 'exited';

export function skipNote({ module, line, outcome }: Skipped): Diagnostic {
  const what = line === undefined ? 'Something that this file starts was stopped' : 'This statement was left out';
  const message = `${what} when your file was loaded, because ${whySkipped(outcome)}.`;
  return { kind: 'skipped', message, place: { file: module.path, line } };
}

/** The first statement that was left out although the question's code may depend on it. */
function lostSetUp(
  skipped: Skipped[],
  { setUp = [], setUpError }: StaticAnalysis,
): (Problem & { status: Status }) | undefined {
  for (const { module, line, outcome } of skipped) {
    const statement = setUp.find((one) => one.file === module.path && one.line === line);
    if (!statement || (isUsualInProgram(outcome) && !statement.isDirect)) continue;
    return {
      status: outcome.kind === 'stopped' ? 'limit-exceeded' : 'runtime-error',
      message: `The top-level statement \`${statement.text}\` was left out when your file was loaded, because ${whySkipped(outcome)}.`,
      place: { file: module.path, line },
    };
  }
  if (!setUpError) return undefined;
  const message = `A top-level statement was left out because it has a syntax error: ${setUpError.message}`;
  return { status: 'compile-error', message, place: setUpError.place };
}

/** If a needed top-level statement was left out, the message names it as the likely cause of the failure. The mark stays as it is. */
export function blamingSkipped(result: QuestionResult, skipped: Skipped[], analysis: StaticAnalysis): QuestionResult {
  const lost = result.status === 'correct' || result.status === 'not-marked' ? undefined : lostSetUp(skipped, analysis);
  if (!lost) return result;
  return {
    ...result,
    status: result.status === 'wrong' || result.status === 'missing' ? lost.status : result.status,
    message: `${lost.message} This question's code may depend on that statement, so mend it first.`,
    place: lost.place,
  };
}

export function markFor(question: TestedPlan, runs: TestRun[]): number {
  return score(
    question,
    runs.map((run) => ({ weight: run.test.weight, passed: hasPassed(run) })),
  );
}

export function testedResult(question: TestedPlan, runs: TestRun[], skipped: Skipped[]): QuestionResult {
  const results = runs.map((run) => ({ ...run, result: testResult(question, run) }));
  const failures = results.flatMap(({ decidingCase, result }) =>
    decidingCase?.verdict.kind === 'failed' ? { ...result, status: decidingCase.verdict.status } : [],
  );
  const status = failures[0]?.status ?? 'correct';
  const visible = failures.filter(({ hidden }) => !hidden);
  const ofRandomTest = visible.find((failure) => failure.kind === 'random' && failure.status === status);
  const limits = [
    ...runs.map(({ decidingCase }) => decidingCase && exceededLimit(decidingCase.caseRun.got)),
    ...skipped.map(({ outcome }) => (outcome.kind === 'stopped' ? outcome.limit : undefined)),
  ];
  const isWorthNoting = ({ module, outcome }: Skipped): boolean =>
    module.owner === 'solution' && (failures.length > 0 || !isUsualInProgram(outcome));
  const notes = skipped
    .filter(isWorthNoting)
    .map(skipNote)
    .map((note) => ({ ...note, message: `${note.message} Your functions were still marked.` }));
  const isUndecided = failures.length === 0 && !runs.every(hasPassed);
  return {
    ...settledResult(question, isUndecided ? 'not-marked' : status),
    mark: isUndecided ? null : markFor(question, runs),
    counterexample: (ofRandomTest ?? visible[0])?.report,
    tests: results
      .filter(({ test, result }) => test.isNamed || !result.hidden || result.outcome === 'failed')
      .map(({ result }) => result),
    passed: runs.filter(hasPassed).length,
    skippedAtLoad: notes.length > 0 ? notes : undefined,
    unrepeatable: limits.some(isMachineLimit) || undefined,
    decidedAtMarking: isUndecided || undefined,
  };
}
