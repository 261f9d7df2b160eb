// Marks a student's own suite by the bugs that it catches.
import { describeCase } from '../judge/judge-case.js';
import type { Observation, Outcome } from '../model/observation.js';
import type { StudentTestsPlan } from '../model/plan.js';
import { type CompiledModule, type Loan, withImports } from '../model/program.js';
import { baseName, findFile, withoutExtension } from '../model/resolve-import.js';
import { type QuestionResult, roundMark, type TestResult } from '../model/results.js';
import { counted } from '../model/show.js';
import { isTestFile, type SourceFile } from '../model/submission.js';
import { type CompiledSuite, type SuiteRun, type SuiteTestRun, testKeys } from '../model/suite.js';
import { UNDEFINED } from '../model/value.js';
import type { Candidate } from './candidate.js';
import { isMachineLimit } from './limits.js';
import { settledResult } from './question-result.js';

type Bug = NonNullable<StudentTestsPlan['targets']>['bugs'][number];

/** Every run draws the same random numbers, so that they say nothing of which version is being tested. */
const SEED = 1;

const PASSES: Observation = { outcome: { kind: 'returned', value: UNDEFINED }, printed: '', steps: 0 };

function findSuite(files: SourceFile[], wanted: string): string | undefined {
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

class Trial {
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly candidate: Candidate,
    private readonly question: StudentTestsPlan,
    private readonly suite: CompiledSuite,
  ) {}

  get isUnrepeatable(): boolean {
    return this.outcomes.some((outcome) => outcome.kind === 'stopped' && isMachineLimit(outcome.limit));
  }

  /** Each run has a new realm, so nothing tells it how many came before. */
  async runOn({ modules, scope }: Loan, endsAtFailureOf?: number[]): Promise<SuiteRun> {
    const { support, packages, settings } = this.candidate.workshop.groundwork;
    const { limits, surfaces, targets } = this.question;
    const needs = surfaces.flatMap(({ exports }) => exports.map(([, { name }]) => name));
    const stage = {
      modules: withImports([...this.suite.modules, ...modules, ...support.modules], packages),
      ...{
        scope,
        lent: [],
        observe: [],
        provide: settings.provide,
        limits,
        comparesOutput: false,
        masksSolution: targets !== undefined,
      },
    };
    const job = {
      kind: 'suite' as const,
      module: this.suite.modules[0]?.path ?? '',
      needs,
      steps: limits.steps,
      seed: SEED,
      endsAtFailureOf,
    };
    const [run] = (await this.candidate.sandbox.run(stage, [job], { realm: 'new' })) as [SuiteRun];
    this.outcomes.push(
      ...[run.failure, ...run.tests.map(({ outcome }) => outcome)].filter((outcome) => outcome !== undefined),
    );
    return run;
  }

  /** A test of the student's as a row of the report. */
  row(name: string, outcome: Outcome, failed: TestResult['outcome'], hint?: string): TestResult {
    if (outcome.kind === 'returned') return { name, kind: 'suite', outcome: 'passed', hidden: false };
    const terms = { comparison: { prints: false, args: false }, limits: this.question.limits };
    const input = { call: { kind: 'suite' as const, file: this.suite.file, name }, seed: SEED };
    const report = describeCase(terms, { input, expected: PASSES, got: { ...PASSES, outcome } });
    return { name, kind: 'suite', outcome: failed, hidden: false, report: { ...report, hint: hint ?? report.hint } };
  }
}

function keyed({ tests }: SuiteRun): Map<string, SuiteTestRun> {
  return new Map(testKeys(tests).map((key, index) => [key, tests[index] as SuiteTestRun]));
}

/** A test that asserts nothing catches nothing, even if a bug happens to crash under it. A `throw` of its own asserts. */
function catches({ assertions }: SuiteTestRun, onBug: Outcome | undefined): boolean {
  if (!onBug || onBug.kind === 'returned') return false;
  return (
    assertions > 0 ||
    (onBug.kind === 'threw' && onBug.error.origin === 'code' && onBug.error.isThrownBySolution === true)
  );
}

function withBug(solution: Loan, { modules }: Bug): Loan {
  const isReplaced = ({ path }: CompiledModule): boolean => modules.some((module) => module.path === path);
  return { ...solution, modules: [...modules, ...solution.modules.filter((module) => !isReplaced(module))] };
}

async function missedBugs(
  trial: Trial,
  { solution, bugs }: NonNullable<StudentTestsPlan['targets']>,
  onReference: SuiteRun,
): Promise<Bug[]> {
  const sound = [...keyed(onReference)].filter(([, { outcome }]) => outcome?.kind === 'returned');
  if (sound.length === 0) return bugs;
  const asserting = sound
    .filter(([, { assertions }]) => assertions > 0)
    .map(([, test]) => onReference.tests.indexOf(test));
  const missed: Bug[] = [];
  for (const bug of bugs) {
    const run = await trial.runOn(withBug(solution, bug), asserting);
    const seen = keyed(run);
    if (!sound.some(([key, test]) => catches(test, run.failure ?? seen.get(key)?.outcome))) missed.push(bug);
  }
  return missed;
}

function missedRows(missed: Bug[]): TestResult[] {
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

async function markOnBugs(
  trial: Trial,
  question: StudentTestsPlan,
  targets: NonNullable<StudentTestsPlan['targets']>,
): Promise<QuestionResult> {
  const run = await trial.runOn(targets.solution);
  const total = targets.bugs.length;
  if (run.failure) {
    const status = run.failure.kind === 'stopped' ? 'limit-exceeded' : 'runtime-error';
    const message = 'Your test file fails before any of its tests can run, so it catches nothing.';
    return {
      ...settledResult(question, status, { message }),
      tests: [trial.row('Loading your tests', run.failure, 'failed')],
      total,
    };
  }
  const ran = [...keyed(run)].flatMap(([name, { outcome }]) => (outcome ? { name, outcome } : []));
  if (ran.length === 0)
    return { ...settledResult(question, 'missing', { message: 'Your test file has no test that runs.' }), total };

  const hint = 'This test fails on the right solution, so it is mistaken and catches nothing. Check what it expects.';
  const mistaken = ran
    .filter(({ outcome }) => outcome.kind !== 'returned')
    .map(({ name, outcome }) => trial.row(`Mistaken: ${name}`, outcome, 'failed', hint));
  const missed = await missedBugs(trial, targets, run);
  const passed = total - missed.length;
  const aside =
    mistaken.length > 0
      ? ` ${counted(mistaken.length, 'test')} of yours failed on the right solution and did not count.`
      : '';
  return {
    ...settledResult(question, missed.length === 0 ? 'correct' : 'wrong', {
      message: `Your tests caught ${passed} of ${counted(total, 'bug')}.${aside}`,
    }),
    ...{
      mark: roundMark((question.marks * passed) / total),
      tests: [...mistaken, ...missedRows(missed)],
      passed,
      total,
    },
  };
}

/** Precheck has no reference and no bugs, so it shows how the suite does on the student's own solution. */
async function tryOnOwnSolution(trial: Trial, question: StudentTestsPlan, own: Loan): Promise<QuestionResult> {
  const run = await trial.runOn(own);
  const ran = [...keyed(run)].flatMap(([name, { outcome }]) => (outcome ? trial.row(name, outcome, 'undecided') : []));
  if (!run.failure && ran.length === 0)
    return settledResult(question, 'missing', { message: 'Your test file has no test that runs.' });
  const passed = ran.filter(({ outcome }) => outcome === 'passed').length;
  const message = `${passed} of your ${counted(ran.length, 'test')} passed on your own solution. The mark is decided at marking, by the bugs that they catch.`;
  const tests = run.failure ? [trial.row('Loading your tests', run.failure, 'undecided')] : ran;
  return {
    ...settledResult(question, 'not-marked', { message }),
    tests,
    passed,
    total: ran.length,
    decidedAtMarking: true,
  };
}

export async function markStudentTests(candidate: Candidate, question: StudentTestsPlan): Promise<QuestionResult> {
  const { files, workshop, compiled } = candidate;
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
    settings: workshop.groundwork.settings,
    owner: 'solution' as const,
  };
  const { suite, syntaxErrors } = await workshop.machinery.compiler.run('compileSuite', task);
  const trial = new Trial(candidate, question, suite);
  const result = await (question.targets
    ? markOnBugs(trial, question, question.targets)
    : tryOnOwnSolution(trial, question, compiled));
  const [syntaxError] = syntaxErrors;
  if (syntaxError && result.status === 'missing') {
    return settledResult(question, 'compile-error', {
      ...syntaxError,
      message: `Your test file has a syntax error: ${syntaxError.message}`,
    });
  }
  return { ...result, unrepeatable: trial.isUnrepeatable || undefined };
}
