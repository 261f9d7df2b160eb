// A question that marks a student's own suite by the bugs that it catches, in the project's real runner.
import type { BugFiles } from '../../compile/bugs.js';
import { withImportedFiles } from '../../model/imports.js';
import type { PlannedQuestion } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import { type QuestionResult, roundedMark, type TestResult } from '../../model/results.js';
import { counted } from '../../model/show.js';
import type { Question } from '../../model/spec.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { PrepareContext, Prepared, QuestionKind } from '../kind.js';
import { codeSpan } from '../markdown.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { faultResult, inReferenceFolder, settledResult } from '../results.js';
import { studentTestsKind } from '../student-tests/index.js';
import { findSuite, MISTAKEN_HINT, missedRows, NO_TESTS } from '../student-tests/mark.js';
import type { StudentTestsQuestion } from '../student-tests/types.js';
import { describeFailure } from './failure.js';
import { allFilesOf, PRECHECK_TIME_FACTOR } from './mark.js';
import { runTrusted, solutionOf } from './prepare.js';
import { layOut, PLAIN_SETTINGS, prepareProject, withoutHidden } from './project.js';
import type { ReportedTest } from './protocol.js';
import { publicProject } from './public-part.js';
import type { Run, RunSettings } from './run-once.js';
import { hasTimedOut, runWithRetry, testsIn, TIMED_OUT } from './run-suites.js';
import { highestLimits, LEAST_LIMITS, readLimits, runSettings } from './settings.js';
import { type Project, projectOf, type RunLimits, type WrittenLimits } from './types.js';

const KIND = 'project-student-tests';

interface Spec extends Question, Pick<StudentTestsQuestion, 'file' | 'bugs'> {
  kind: typeof KIND;
  limits: WrittenLimits;
}

interface Planned extends PlannedQuestion {
  kind: typeof KIND;
  ownFile: string;
  limits: RunLimits;
  /** Precheck has neither the solution nor the bugs. */
  targets?: { solution: SourceFile[]; bugs: BugFiles[] };
}

/** Each bug costs every student one run, so few are planted. */
const MOST_PLANTED = 20;
/** A suite with more tests that hang is not run again. */
const MOST_STUCK = 10;

const withBug = (solution: SourceFile[], { files }: BugFiles): SourceFile[] => [
  ...solution.filter(({ path }) => !files.some((file) => file.path === path)),
  ...files,
];

async function writtenBugs(
  paths: string[],
  solution: SourceFile[],
  { assignment, runtime }: PrepareContext,
): Promise<BugFiles[]> {
  const bugs = assignment.reference.filter(({ path }) => paths.includes(path));
  const files = solution.filter(({ path }) => isCodeFile(path));
  const read = await runtime.pools.compiler.run('readBugs', { files, settings: PLAIN_SETTINGS, bugs });
  const problems = read.flatMap((bug, index) =>
    typeof bug === 'string'
      ? inReferenceFolder(assignment, { place: { file: bugs[index]?.path ?? '' }, message: bug })
      : [],
  );
  if (problems.length > 0) throw new InputError(problems);
  return read as BugFiles[];
}

/** Only the bugs on which one of the assignment's own tests fails are used, so that a student can catch them all. */
async function plantedBugs(
  solution: SourceFile[],
  { runtime, compiledReference }: PrepareContext,
): Promise<BugFiles[]> {
  const project = projectOf(compiledReference, KIND);
  if (project.suites.length === 0) return [];
  const files = solution.filter(({ path }) => isCodeFile(path));
  const task = { files, settings: PLAIN_SETTINGS, solutionFiles: files.map(({ path }) => path) };
  const mutants = await runtime.pools.compiler.run('plantBugs', task);
  const step = Math.ceil(mutants.length / MOST_PLANTED);
  const exposed: BugFiles[] = [];
  for (const { within, kind, file, text } of mutants.filter((_, index) => index % step === 0)) {
    const bug = { name: `in ${within}, ${kind}`, files: [{ path: file, text }] };
    const run = await runTrusted(runtime, project, withBug(solution, bug), project.suites, LEAST_LIMITS);
    if (testsIn(run).some(({ status, error = '' }) => status === 'failed' && !TIMED_OUT.test(error))) exposed.push(bug);
  }
  return exposed;
}

async function prepare(question: Spec, context: PrepareContext): Promise<Prepared<Planned>> {
  const { kind, id, prompt, marks, file, place } = question;
  // The reference has no suite of the student's from which to take the time, so loading gets more of it.
  const planned = {
    kind,
    id,
    prompt,
    marks,
    ownFile: file,
    limits: { ...LEAST_LIMITS, loadMs: 30_000, ...question.limits },
  };
  if (context.options.withoutBugs) return { planned, warnings: [] };
  const solution = solutionOf(context.assignment, context.runtime);
  const bugs = await (question.bugs ? writtenBugs(question.bugs, solution, context) : plantedBugs(solution, context));
  if (bugs.length > 0) return { planned: { ...planned, targets: { solution, bugs } }, warnings: [] };
  const message =
    'There is no bug for students to catch. List files of faulty functions in "bugs", or add questions whose suites expose planted ones.';
  throw new InputError([{ place, message }]);
}

class OwnSuite {
  private readonly project: Project;
  private readonly settings: RunSettings;
  /** The tests that hang or crash on the right solution. */
  readonly stuck: string[] = [];
  isUnrepeatable = false;

  constructor(
    private readonly submission: SubmissionRun,
    question: Planned,
    readonly file: string,
  ) {
    const { runtime, signal } = submission;
    const isPrecheck = !question.targets;
    const whole = withoutHidden(projectOf(runtime.compiledReference, KIND));
    this.project = { ...whole, files: whole.files.filter(({ path }) => path !== file && path !== question.ownFile) };
    const limits = highestLimits([question.limits], isPrecheck ? PRECHECK_TIME_FACTOR : 1);
    this.settings = runSettings(runtime, this.project, { limits, isTrusted: isPrecheck, signal });
  }

  /** Of the student's files, only the suite, what it imports and its data are laid out beside a solution. */
  async runOn(solution?: SourceFile[]): Promise<Run> {
    const all = allFilesOf(this.submission);
    const { starter, projectFiles = [] } = this.submission.runtime.compiledReference;
    const used = withImportedFiles(
      [this.file],
      all.filter(({ path }) => !projectFiles.includes(path)),
    );
    const own = solution ? all.filter(({ path }) => used.has(path) || !isCodeFile(path)) : all;
    const files = layOut([starter, own, solution ?? []], this.project, [this.file]);
    const run = await runWithRetry(this.settings, files, [this.file], this.stuck);
    this.isUnrepeatable ||= run.exceeded !== undefined || hasTimedOut(run);
    return run;
  }

  /** Runs the suite until it ends, each time without the test that stopped it. */
  async runWhole(solution?: SourceFile[]): Promise<Run> {
    for (;;) {
      const run = await this.runOn(solution);
      const running = run.progress.get(this.file)?.running;
      if (running === undefined || testsIn(run).some(({ titles }) => titles.join(' ') === running)) return run;
      if (this.stuck.push(running) >= MOST_STUCK) return run;
    }
  }
}

/** A suite can read the solution's file. So of a run on it, a student sees only the titles that stand in their own file. */
function mistakenRows(names: string[][], suite: SourceFile | undefined): TestResult[] {
  const written = (title: string): string => (suite?.text.includes(title) ? title : '…');
  return names.map((titles) => {
    const name = titles.map(written).join(' > ');
    const report = {
      call: name,
      aspect: 'error' as const,
      expected: 'the test passes',
      got: 'the test fails',
      hint: MISTAKEN_HINT,
    };
    return { name: `Mistaken: ${name}`, kind: 'suite', outcome: 'failed', hidden: false, report };
  });
}

async function markOnBugs(suite: OwnSuite, question: Planned, files: SourceFile[]): Promise<QuestionResult> {
  const { solution, bugs } = question.targets!;
  const total = bugs.length;
  const run = await suite.runWhole(solution);
  const report = run.reports.get(suite.file);
  const ran = testsIn(run).filter(
    ({ status, titles }) => status !== 'skipped' && !suite.stuck.includes(titles.join(' ')),
  );
  if (ran.length + suite.stuck.length === 0 && report && !report.error)
    return { ...settledResult(question, 'missing', { message: NO_TESTS }), total };
  if (!report || (ran.length === 0 && report.error)) {
    const message = 'Your test file fails before any of its tests can run, so it catches nothing. Precheck shows why.';
    return { ...settledResult(question, run.exceeded ? 'limit-exceeded' : 'runtime-error', { message }), total };
  }
  const keyOf = ({ titles }: ReportedTest): string => JSON.stringify(titles);
  const valid = ran.filter(({ status }) => status === 'passed').map(keyOf);
  const failuresIn = (tests: ReportedTest[], key: string): number =>
    tests.filter((test) => keyOf(test) === key && test.status === 'failed').length;
  const missed: BugFiles[] = [];
  for (const bug of bugs) {
    const onBug = valid.length > 0 ? await suite.runOn(withBug(solution, bug)) : run;
    // A test that is merely absent catches nothing, or a title made at random would catch every bug.
    const isCaught =
      testsIn(onBug).length === 0
        ? valid.length > 0
        : valid.some((key) => failuresIn(testsIn(onBug), key) > failuresIn(ran, key));
    if (!isCaught) missed.push(bug);
  }
  const mistaken = [
    ...ran.filter(({ status }) => status === 'failed').map(({ titles }) => titles),
    ...suite.stuck.map((name) => [name]),
  ];
  const passed = total - missed.length;
  const remark =
    mistaken.length > 0
      ? ` ${counted(mistaken.length, 'test')} of yours failed on the right solution and did not count.`
      : '';
  return {
    ...settledResult(question, missed.length === 0 ? 'correct' : 'wrong', {
      message: `Your tests caught ${passed} of ${counted(total, 'bug')}.${remark}`,
    }),
    ...roundedMark((question.marks * passed) / total, question.marks),
    tests: [
      ...mistakenRows(
        mistaken,
        files.find(({ path }) => path === suite.file),
      ),
      ...missedRows(missed),
    ],
    missedBugs: missed.length > 0 ? missed.map(({ name }) => name) : undefined,
    passed,
    total,
  };
}

/** Precheck has no reference and no bugs, so it shows how the suite does on the student's own solution. */
async function tryOnOwnSolution(suite: OwnSuite, question: Planned, own: SourceFile[]): Promise<QuestionResult> {
  const run = await suite.runWhole();
  const context = { own, absent: [], suite: own.find(({ path }) => path === suite.file) };
  const row = (name: string, outcome: Parameters<typeof describeFailure>[1]): TestResult => ({
    name,
    kind: 'suite',
    hidden: false,
    ...(outcome.kind === 'passed'
      ? { outcome: 'passed' }
      : { outcome: 'undecided', report: describeFailure(name, outcome, context).report }),
  });
  const ran = testsIn(run).filter(({ status }) => status !== 'skipped');
  const tests = [
    ...ran.map(({ titles, status, error = '' }) =>
      row(titles.join(' > '), status === 'passed' ? { kind: 'passed' } : { kind: 'failed', error }),
    ),
    ...suite.stuck.map((name) => row(name, { kind: 'stopped', limit: 'time' })),
  ];
  const report = run.reports.get(suite.file);
  const error = report ? report.error : run.stderr;
  if (tests.length === 0 && error === undefined) return settledResult(question, 'missing', { message: NO_TESTS });
  const passed = ran.filter(({ status }) => status === 'passed').length;
  const message = `${passed} of your ${counted(tests.length, 'test')} passed on your own solution. The mark is decided at marking, by the bugs that they catch.`;
  return {
    ...settledResult(question, 'not-marked', { message }),
    tests: tests.length > 0 ? tests : [row('Loading your tests', { kind: 'not-loaded', error: error ?? '' })],
    passed,
    total: tests.length,
    decidedAtMarking: true,
  };
}

async function markOne(question: Planned, submission: SubmissionRun): Promise<QuestionResult> {
  const given = projectOf(submission.runtime.compiledReference, KIND).suites.filter(
    (path) => path !== question.ownFile,
  );
  const files = submission.files.filter(({ path }) => !given.includes(path));
  const file = findSuite(files, question.ownFile);
  if (file === undefined)
    return settledResult(question, 'missing', {
      message: `There is no file named \`${question.ownFile}\`. Hand in your tests under that name.`,
    });
  const suite = new OwnSuite(submission, question, file);
  const result = await (question.targets
    ? markOnBugs(suite, question, files)
    : tryOnOwnSolution(suite, question, files));
  return { ...result, countsBugs: question.targets && true, unrepeatable: suite.isUnrepeatable || undefined };
}

export const projectStudentTestsKind: QuestionKind<Spec, Planned> = {
  name: KIND,
  field: 'studentTests',
  applies: (_, runner) => runner !== undefined,
  takesProject: true,
  skipsCompiler: true,
  needsBubblewrap: true,
  parse: (json, folder) => ({ ...studentTestsKind.parse(json, folder), limits: readLimits(json) }),
  referenceRoles: ({ bugs }) => ({ bugFiles: bugs }),
  secretFiles: (question) => studentTestsKind.secretFiles?.({ ...question, kind: 'student-tests' }) ?? [],
  prepareShared: prepareProject,
  prepare,
  async mark(questions, submission) {
    const results: QuestionResult[] = [];
    for (const question of questions)
      results.push(await markOne(question, submission).catch((error: unknown) => faultResult(question, error)));
    return results;
  },
  examples: (question) => ({ ...question, targets: undefined }),
  async publicPart(whole, context) {
    const { solution: _, filesToWrite, ...part } = await publicProject(KIND, context);
    return {
      ...part,
      questions: whole.map(({ kind, id, prompt, marks, ownFile, limits, digest }) => ({
        planned: { kind, id, prompt, marks, ownFile, limits, digest },
        instructions: [`Write your tests in ${codeSpan(ownFile)}.`],
      })),
      filesToWrite: [
        ...filesToWrite,
        ...whole.map(({ ownFile }) => ({ path: ownFile, text: '// Write your tests here.\n' })),
      ],
    };
  },
};
