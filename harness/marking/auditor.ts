// The processes that an audit needs, and what it asks of them.
import { type Compiler, openCompiler } from '../compile/compiler.js';
import { sameObservation } from '../judge/reference-checks.js';
import type { Case } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Plan, PlannedCase, PlannedTest, TestedPlan } from '../model/plan.js';
import type { CaseReport } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import { Launcher } from '../realm/launcher.js';
import { examineMutants, exposedBy, firstFailure, type MutantTrial } from './mutants.js';
import type { PrepareOptions } from './prepare/run-config.js';
import { prepare } from './prepare/prepare.js';
import { present } from './present.js';
import { reportOn } from './question-result.js';
import { hasFailed } from './run-tests.js';
import type { QuestionRun } from './trials.js';
import { type ProcessPools, PlanRuntime } from './plan-runtime.js';

/** An input on which a mutant fails. */
export interface Exposure {
  input: Case;
  expected: Observation;
  /** Whether the reference answers otherwise with another seed. */
  needsSeed: boolean;
  report: CaseReport;
}

async function smallestFailure(examination: QuestionRun): Promise<PlannedCase | undefined> {
  const telling = await firstFailure(examination);
  const test = telling && examination.question.tests.find(({ cases }) => cases.includes(telling.planned));
  return test && (await present(examination, [{ test, telling }])).find(hasFailed)?.telling?.planned;
}

async function exposureIn(examination: QuestionRun): Promise<Exposure | undefined> {
  const { question, reference } = examination;
  const failure = await firstFailure(examination);
  if (!failure) return undefined;
  const { input, expected } = failure.planned;
  const reseeded = [1, 2, 3, 4].map((step) => ({ ...input, seed: input.seed + step }));
  const again = question.chance ? [] : ((await reference?.observe(reseeded)) ?? []);
  const needsSeed = again.some((observation) => !sameObservation(expected, observation));
  return { input, expected, needsSeed, report: reportOn(question, failure) };
}

export class Auditor {
  readonly compiler: Compiler = openCompiler(1);
  private readonly machinery: ProcessPools = { compiler: this.compiler, launcher: new Launcher() };

  prepare(assignment: Assignment, options?: PrepareOptions): Promise<Plan> {
    return prepare(assignment, this.machinery, options);
  }

  /** For each mutant, the ids of those of its questions that it fails. */
  exposedBy(plan: Plan, sources: SourceFile[], trials: MutantTrial[]): Promise<string[][]> {
    return this.inWorkshop(plan, (workshop) => exposedBy(workshop, sources, trials));
  }

  /** For each mutant, a small input of the question on which it fails. Mutants share an input where they can. */
  findExposures(
    plan: Plan,
    sources: SourceFile[],
    question: TestedPlan,
    mutants: MutantTrial['mutant'][],
  ): Promise<(Exposure | undefined)[]> {
    return this.inWorkshop(plan, async (workshop) => {
      const onEach = <Found>(asked: TestedPlan, work: (one: QuestionRun) => Promise<Found>): Promise<Found[]> => {
        const trials = mutants.map((mutant) => ({ mutant, questions: [asked] }));
        return examineMutants(workshop, sources, trials, ([examination]) => work(examination as QuestionRun));
      };
      const cases = (await onEach(question, smallestFailure)).filter((planned) => planned !== undefined);
      if (cases.length === 0) return mutants.map(() => undefined);
      return onEach({ ...question, tests: [{ ...(question.tests[0] as PlannedTest), cases }] }, exposureIn);
    });
  }

  async close(): Promise<void> {
    await Promise.all([this.compiler.close(), this.machinery.launcher.close()]);
  }

  private inWorkshop<Result>(plan: Plan, work: (workshop: PlanRuntime) => Promise<Result>): Promise<Result> {
    const workshop = new PlanRuntime(this.machinery, plan);
    return work(workshop).finally(() => workshop.rest());
  }
}
