// Marks a student's own suite by the bugs that it catches.
import type { ReferenceOverride } from '../../model/program.js';
import { baseName, findFile, withoutExtension } from '../../model/resolve-import.js';
import { type QuestionResult, roundedMark, type TestResult } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { isTestFile, type SourceFile } from '../../model/submission.js';
import type { SuiteRun } from '../../model/suite.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { faultResult, settledResult } from '../results.js';
import { type Bug, keyed, missedBugs, StudentSuite, type Targets } from './student-suite.js';
import type { StudentTestsPlan } from './types.js';

export const MISTAKEN_HINT =
  'This test fails on the right solution, so it is mistaken and catches nothing. Check what it expects.';
export const NO_TESTS = 'Your test file has no test that runs. Write one with `it(…)`, without `.skip` or `.todo`.';

export function findSuite(files: SourceFile[], wanted: string): string | undefined {
  const paths = files.map(({ path }) => path);
  const stem = (path: string): string =>
    withoutExtension(baseName(path))
      .toLowerCase()
      .replace(/\.spec$/, '.test');
  const suites = paths.filter(isTestFile);
  return (
    findFile(wanted, paths) ??
    paths.find((path) => stem(path) === stem(wanted)) ??
    (suites.length === 1 ? suites[0] : undefined)
  );
}

export function missedRows(missed: Pick<Bug, 'name'>[]): TestResult[] {
  return [...new Set(missed.map(({ name }) => name))].map((name) => {
    const count = missed.filter((bug) => bug.name === name).length;
    return {
      name: `Missed: ${name}${count > 1 ? ` (${count} bugs)` : ''}`,
      kind: 'bug',
      outcome: 'failed',
      hidden: false,
    };
  });
}

function remarksOn({ tests }: SuiteRun): string[] {
  const mistaken = tests.filter(({ outcome }) => outcome && outcome.kind !== 'returned').length;
  const idle = tests.filter(({ outcome, assertions }) => outcome?.kind === 'returned' && assertions === 0).length;
  return [
    mistaken > 0 ? `${counted(mistaken, 'test')} of yours failed on the right solution and did not count.` : [],
    idle > 0 ? `${counted(idle, 'test')} of yours checked no result with \`expect\`.` : [],
  ].flat();
}

async function markOnBugs(suite: StudentSuite, question: StudentTestsPlan, targets: Targets): Promise<QuestionResult> {
  const run = await suite.runOn(targets.solution);
  const total = targets.bugs.length;
  if (run.failure) {
    const status = run.failure.kind === 'stopped' ? 'limit-exceeded' : 'runtime-error';
    const message = 'Your test file fails before any of its tests can run, so it catches nothing.';
    return {
      ...settledResult(question, status, { message }),
      tests: [suite.row('Loading your tests', run.failure, 'failed')],
      total,
    };
  }
  const ran = [...keyed(run)].flatMap(([name, { outcome }]) => (outcome ? { name, outcome } : []));
  if (ran.length === 0) return { ...settledResult(question, 'missing', { message: NO_TESTS }), total };

  const mistaken = ran
    .filter(({ outcome }) => outcome.kind !== 'returned')
    .map(({ name, outcome }) => suite.row(`Mistaken: ${name}`, outcome, 'failed', MISTAKEN_HINT));
  const missed = await missedBugs(suite, targets, run);
  const passed = total - missed.length;
  return {
    ...settledResult(question, missed.length === 0 ? 'correct' : 'wrong', {
      message: [`Your tests caught ${passed} of ${counted(total, 'bug')}.`, ...remarksOn(run)].join(' '),
    }),
    ...{
      mark: (question.marks * passed) / total,
      tests: [...mistaken, ...missedRows(missed)],
      missedBugs: missed.length > 0 ? missed.map(({ name }) => name) : undefined,
      passed,
      total,
    },
  };
}

/** Precheck has no reference and no bugs, so it shows how the suite does on the student's own solution. */
async function tryOnOwnSolution(
  suite: StudentSuite,
  question: StudentTestsPlan,
  own: ReferenceOverride,
): Promise<QuestionResult> {
  const run = await suite.runOn(own);
  const ran = [...keyed(run)].flatMap(([name, { outcome }]) => (outcome ? suite.row(name, outcome, 'undecided') : []));
  if (!run.failure && ran.length === 0) return settledResult(question, 'missing', { message: NO_TESTS });
  const passed = ran.filter(({ outcome }) => outcome === 'passed').length;
  const hasSolution = run.tests.some(({ outcome }) => outcome && outcome.kind !== 'missing');
  const seen =
    hasSolution || run.failure
      ? `${passed} of your ${counted(ran.length, 'test')} passed on your own solution.`
      : `To try your tests here, put a solution of your own beside them, in \`${question.surfaces[0]?.file}\`.`;
  const message = `${seen} The mark is decided at marking, by the bugs that they catch.`;
  const shown = hasSolution ? ran : [];
  const tests = run.failure ? [suite.row('Loading your tests', run.failure, 'undecided')] : shown;
  return {
    ...settledResult(question, 'not-marked', { message }),
    tests,
    passed,
    total: ran.length,
    decidedAtMarking: true,
  };
}

async function markSuite(submission: SubmissionRun, question: StudentTestsPlan): Promise<QuestionResult> {
  const { files, runtime, compiled } = submission;
  const file = findSuite(files, question.file);
  if (file === undefined) {
    return settledResult(question, 'missing', {
      message: `There is no file named \`${question.file}\`. Hand in your tests under that name.`,
    });
  }
  const task = {
    files,
    file,
    surfaces: question.surfaces,
    settings: runtime.compiledReference.settings,
    owner: 'solution' as const,
  };
  const { suite: compiledSuite, syntaxErrors, unsupported } = await runtime.pools.compiler.run('compileSuite', task);
  const suite = new StudentSuite(submission, question, compiledSuite);
  const result = await (question.targets
    ? markOnBugs(suite, question, question.targets)
    : tryOnOwnSolution(suite, question, compiled));
  const [syntaxError] = syntaxErrors;
  if (syntaxError && result.status === 'missing') {
    return settledResult(question, 'compile-error', {
      ...syntaxError,
      message: `Your test file has a syntax error: ${syntaxError.message}`,
    });
  }
  const [problem] = [...syntaxErrors, ...unsupported];
  const note = problem?.place && ` In ${problem.place.file}, line ${problem.place.line}: ${problem.message}`;
  return { ...result, message: `${result.message}${note ?? ''}`, unrepeatable: suite.isUnrepeatable || undefined };
}

export async function markStudentTests(
  questions: StudentTestsPlan[],
  submission: SubmissionRun,
): Promise<QuestionResult[]> {
  const results: QuestionResult[] = [];
  for (const question of questions) {
    try {
      const result = await markSuite(submission, question);
      results.push({ ...result, ...roundedMark(result.mark, result.maxMark), countsBugs: question.targets && true });
    } catch (error) {
      results.push(faultResult(question, error));
    }
  }
  return results;
}
