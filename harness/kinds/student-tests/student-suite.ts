// Runs a student's own suite on the right solution and on each bug.
import { describeCase } from '../../judge/judge-case.js';
import { isMachineLimit, type Observation, type Outcome } from '../../model/observation.js';
import { type CompiledModule, type ReferenceOverride, withImports } from '../../model/program.js';
import type { TestResult } from '../../model/results.js';
import { type CompiledSuite, type SuiteRun, type SuiteTestRun, testKeys } from '../../model/suite.js';
import { UNDEFINED } from '../../model/value.js';
import type { SubmissionRun } from '../plan-runtime.js';
import type { StudentTestsPlan } from './types.js';

/** Every run draws the same random numbers, so that they say nothing of which version is being tested. */
const SEED = 1;

const PASSES: Observation = { outcome: { kind: 'returned', value: UNDEFINED }, printed: '', steps: 0 };

export class StudentSuite {
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly submission: SubmissionRun,
    private readonly question: StudentTestsPlan,
    private readonly suite: CompiledSuite,
  ) {}

  get isUnrepeatable(): boolean {
    return this.outcomes.some((outcome) => outcome.kind === 'stopped' && isMachineLimit(outcome.limit));
  }

  /** Each run has a new realm, so the suite cannot count its runs to guess which version it is testing. */
  async runOn({ modules, scope }: ReferenceOverride, endsAtFailureOf?: number[]): Promise<SuiteRun> {
    const { support, packages, settings } = this.submission.runtime.compiledReference;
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
    const [run] = (await this.submission.sandbox.run(stage, [job], { realm: 'new' })) as [SuiteRun];
    this.outcomes.push(
      ...[run.failure, ...run.tests.map(({ outcome }) => outcome)].filter((outcome) => outcome !== undefined),
    );
    return run;
  }

  /** Turns one of the student's tests into a row of the report. */
  row(name: string, outcome: Outcome, failed: TestResult['outcome'], hint?: string): TestResult {
    if (outcome.kind === 'returned') return { name, kind: 'suite', outcome: 'passed', hidden: false };
    const terms = { comparison: { prints: false, args: false }, limits: this.question.limits };
    const input = { call: { kind: 'suite' as const, file: this.suite.file, name }, seed: SEED };
    const report = describeCase(terms, { input, expected: PASSES, got: { ...PASSES, outcome } });
    return { name, kind: 'suite', outcome: failed, hidden: false, report: { ...report, hint: hint ?? report.hint } };
  }
}

export function keyed({ tests }: SuiteRun): Map<string, SuiteTestRun> {
  return new Map(testKeys(tests).map((key, index) => [key, tests[index] as SuiteTestRun]));
}

export type Targets = NonNullable<StudentTestsPlan['targets']>;
export type Bug = Targets['bugs'][number];

/** A test that asserts nothing catches nothing, even if a bug happens to crash under it. A `throw` in the test counts as an assertion. */
function catches({ assertions }: SuiteTestRun, onBug: Outcome | undefined): boolean {
  if (!onBug || onBug.kind === 'returned') return false;
  return (
    assertions > 0 ||
    (onBug.kind === 'threw' && onBug.error.origin === 'code' && onBug.error.isThrownBySolution === true)
  );
}

function withBug(solution: ReferenceOverride, { modules }: Bug): ReferenceOverride {
  const isReplaced = ({ path }: CompiledModule): boolean => modules.some((module) => module.path === path);
  return { ...solution, modules: [...modules, ...solution.modules.filter((module) => !isReplaced(module))] };
}

export async function missedBugs(
  suite: StudentSuite,
  { solution, bugs }: Targets,
  onReference: SuiteRun,
): Promise<Bug[]> {
  const valid = [...keyed(onReference)].filter(([, { outcome }]) => outcome?.kind === 'returned');
  if (valid.length === 0) return bugs;
  const asserting = valid
    .filter(([, { assertions }]) => assertions > 0)
    .map(([, test]) => onReference.tests.indexOf(test));
  const missed: Bug[] = [];
  for (const bug of bugs) {
    const run = await suite.runOn(withBug(solution, bug), asserting);
    const seen = keyed(run);
    if (!valid.some(([key, test]) => catches(test, run.failure ?? seen.get(key)?.outcome))) missed.push(bug);
  }
  return missed;
}
