// Marks a student's project. One run of the real runner serves all of its questions.
import { SUITE_PASSES } from '../../judge/endings.js';
import { score } from '../../judge/score.js';
import { findFile } from '../../model/resolve-import.js';
import {
  type CaseReport,
  type FailureStatus,
  type QuestionResult,
  roundedMark,
  type TestResult,
} from '../../model/results.js';
import type { SourceFile } from '../../model/submission.js';
import type { Explained } from '../kind.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { settledResult } from '../results.js';
import { typeVerdict } from '../suite-types.js';
import { isShown } from '../test-list.js';
import { describeFailure } from './failure.js';
import { layOut, ownFilesOf, withoutHidden } from './project.js';
import { runSuites, type TestOutcome, TIMED_OUT } from './run-suites.js';
import { highestLimits, runSettings } from './settings.js';
import { checkProjectTypes } from './typed-suites.js';
import { type Project, projectOf, type ProjectSuitePlan, type ProjectTest } from './types.js';

/** Without Linux's figures all time counts, and a student's laptop may be slow. */
export const PRECHECK_TIME_FACTOR = 4;

interface JudgedTest {
  test: ProjectTest;
  outcome: TestOutcome;
  status?: FailureStatus;
  report: CaseReport;
}

export function allFilesOf({ files, binaryFiles }: SubmissionRun): SourceFile[] {
  return [...files, ...binaryFiles.map((file) => ({ ...file, text: '' }))];
}

const hasFailed = (outcome: TestOutcome | undefined): boolean => outcome !== undefined && outcome.kind !== 'passed';

async function judgeTests(
  questions: ProjectSuitePlan[],
  tests: ProjectTest[],
  project: Project,
  submission: SubmissionRun,
): Promise<JudgedTest[]> {
  const { runtime, signal } = submission;
  const { starter, projectFiles = [] } = runtime.compiledReference;
  const own = ownFilesOf(allFilesOf(submission), projectFiles);
  const isPrecheck = questions.every((question) => question.isPrecheck);
  const limits = highestLimits(
    questions.map((question) => question.limits),
    isPrecheck ? PRECHECK_TIME_FACTOR : 1,
  );
  const outcomes = await runSuites({
    settings: runSettings(runtime, project, { limits, isTrusted: isPrecheck, signal }),
    tests,
    filesFor: (suites) => layOut([starter, own], project, suites),
    stillMatters: (test, known) =>
      questions.some(
        (one) =>
          one.tests.includes(test) && !(one.allOrNothing && one.tests.some((other) => hasFailed(known.get(other)))),
      ),
  });
  const code = layOut([starter, own], { ...project, files: [] }, []);
  const checked = await checkProjectTypes(
    project.types,
    tests.flatMap((test) => (outcomes.get(test)?.kind === 'passed' ? test.file : [])),
    code,
    submission,
  );
  const absent = projectFiles.filter(
    (path) =>
      !findFile(
        path,
        own.map((file) => file.path),
      ),
  );
  return tests.map((test): JudgedTest => {
    const outcome = outcomes.get(test)!;
    const suite = project.files.find(({ path }) => path === test.file);
    if (outcome.kind !== 'passed')
      return { test, outcome, ...describeFailure(test.name, outcome, { own, absent, suite }) };
    return {
      test,
      outcome,
      report: { call: test.name, aspect: 'returned', expected: SUITE_PASSES, got: SUITE_PASSES },
      ...typeVerdict(test.name, checked.get(test.file)),
    };
  });
}

/**
 * The verdicts come from one run of all suites. But code can read the hidden suites there, and put them in an error. So
 * the failures that a student sees are described by a second run, which has no hidden file.
 */
async function judgeAll(questions: ProjectSuitePlan[], submission: SubmissionRun): Promise<JudgedTest[]> {
  const whole = projectOf(submission.runtime.compiledReference, 'project-suite');
  const project = questions.every((question) => question.isPrecheck) ? withoutHidden(whole) : whole;
  const judged = await judgeTests(
    questions,
    questions.flatMap(({ tests }) => tests),
    project,
    submission,
  );
  const quoting = judged.filter(({ test, outcome }) => 'error' in outcome && isShown(test, false));
  if (!project.shown || quoting.length === 0) return judged;
  const again = await judgeTests(
    questions,
    quoting.map(({ test }) => test),
    withoutHidden(project),
    submission,
  );
  return judged.map((first) => {
    const second = again.find(({ test }) => test === first.test);
    if (!second) return first;
    const message = 'This test failed when it ran together with the hidden tests, but not when it ran alone.';
    const unquoted: CaseReport = {
      call: first.test.name,
      aspect: 'error',
      expected: SUITE_PASSES,
      got: 'the test failed',
      message,
    };
    return { ...first, report: ['passed', 'not-run'].includes(second.outcome.kind) ? unquoted : second.report };
  });
}

function testResultOf({ test, outcome, status, report }: JudgedTest, isDecided: boolean): TestResult {
  const { name, kind } = test;
  const passed = status === undefined;
  const hidden = !isShown(test, passed);
  if (outcome.kind === 'not-run' && isDecided) return { name, kind, outcome: 'skipped', hidden };
  return { name, kind, outcome: passed ? 'passed' : 'failed', hidden, report: passed && hidden ? undefined : report };
}

function resultOf(question: ProjectSuitePlan, all: JudgedTest[]): QuestionResult {
  const judged = all.filter(({ test }) => question.tests.includes(test));
  const failures = judged.filter(({ status, outcome }) => status && outcome.kind !== 'not-run');
  const tests = judged.map((one) => testResultOf(one, question.allOrNothing && failures.length > 0));
  const verdicts = judged.map(({ test, status }) => ({ weight: test.weight, passed: !status }));
  const dependsOnMachine = ({ outcome, status }: JudgedTest): boolean =>
    status === 'limit-exceeded' ||
    ['stopped', 'crashed', 'not-run'].includes(outcome.kind) ||
    ('error' in outcome && TIMED_OUT.test(outcome.error));
  return {
    ...settledResult(question, (failures[0] ?? judged.find(({ status }) => status))?.status ?? 'correct'),
    ...roundedMark(score(question, verdicts), question.marks),
    counterexample: tests.find(({ outcome, hidden }) => outcome === 'failed' && !hidden)?.report,
    tests,
    passed: verdicts.filter(({ passed }) => passed).length,
    unrepeatable: judged.some(dependsOnMachine) || undefined,
  };
}

export async function markProjectSuites(
  questions: ProjectSuitePlan[],
  submission: SubmissionRun,
): Promise<QuestionResult[]> {
  const judged = await judgeAll(questions, submission);
  return questions.map((question) => resultOf(question, judged));
}

export async function explainProjectSuite(question: ProjectSuitePlan, submission: SubmissionRun): Promise<Explained> {
  const judged = await judgeAll([question], submission);
  const cases = judged.map(({ test, status, report }) => ({ test: test.name, passed: !status, report }));
  return { result: resultOf(question, judged), cases };
}
