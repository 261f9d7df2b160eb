// Runs a student's own suite on one version of the solution.
import { describeCase } from '../../judge/judge-case.js';
import { isMachineLimit, type Observation, type Outcome } from '../../model/observation.js';
import type { StudentTestsPlan } from '../../model/plan.js';
import { type ReferenceOverride, withImports } from '../../model/program.js';
import type { TestResult } from '../../model/results.js';
import { type CompiledSuite, type SuiteRun, type SuiteTestRun, testKeys } from '../../model/suite.js';
import { UNDEFINED } from '../../model/value.js';
import type { SubmissionRun } from '../submission-run.js';

/** Every run draws the same random numbers, so that they say nothing of which version is being tested. */
const SEED = 1;

const PASSES: Observation = { outcome: { kind: 'returned', value: UNDEFINED }, printed: '', steps: 0 };

export class StudentSuite {
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly candidate: SubmissionRun,
    private readonly question: StudentTestsPlan,
    private readonly suite: CompiledSuite,
  ) {}

  get isUnrepeatable(): boolean {
    return this.outcomes.some((outcome) => outcome.kind === 'stopped' && isMachineLimit(outcome.limit));
  }

  /** Each run has a new realm, so nothing tells it how many came before. */
  async runOn({ modules, scope }: ReferenceOverride, endsAtFailureOf?: number[]): Promise<SuiteRun> {
    const { support, packages, settings } = this.candidate.runtime.compiledReference;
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

export function keyed({ tests }: SuiteRun): Map<string, SuiteTestRun> {
  return new Map(testKeys(tests).map((key, index) => [key, tests[index] as SuiteTestRun]));
}
