// Runs an audit's mutants, and finds the inputs on which they fail.
import { sameObservation } from '../../judge/identical.js';
import type { Case } from '../../model/case.js';
import type { Observation } from '../../model/observation.js';
import type { Plan, PlannedCase, PlannedTest, TestedPlan } from '../../model/plan.js';
import type { CaseReport } from '../../model/results.js';
import type { SourceFile } from '../../model/submission.js';
import { PlanRuntime, type ProcessPools } from '../plan-runtime.js';
import { shrinkAndConfirm } from './counterexample.js';
import { exposedBy, firstFailure, type MutantRun, runMutants } from './mutants.js';
import type { QuestionRun } from './question-run.js';
import { reportOn } from './result.js';
import { hasFailed } from './run-tests.js';

/** An input on which a mutant fails. */
export interface Exposure {
  input: Case;
  expected: Observation;
  /** Whether the reference answers otherwise with another seed. */
  needsSeed: boolean;
  report: CaseReport;
}

async function smallestFailure(questionRun: QuestionRun): Promise<PlannedCase | undefined> {
  const decidingCase = await firstFailure(questionRun);
  const test = decidingCase && questionRun.question.tests.find(({ cases }) => cases.includes(decidingCase.planned));
  return test && (await shrinkAndConfirm(questionRun, [{ test, decidingCase }])).find(hasFailed)?.decidingCase?.planned;
}

async function exposureIn(questionRun: QuestionRun): Promise<Exposure | undefined> {
  const { question, reference } = questionRun;
  const failure = await firstFailure(questionRun);
  if (!failure) return undefined;
  const { input, expected } = failure.planned;
  const reseeded = [1, 2, 3, 4].map((step) => ({ ...input, seed: input.seed + step }));
  const again = question.chance ? [] : ((await reference?.observe(reseeded)) ?? []);
  const needsSeed = again.some((observation) => !sameObservation(expected, observation));
  return { input, expected, needsSeed, report: reportOn(question, failure) };
}

export class Auditor {
  constructor(private readonly pools: ProcessPools) {}

  /** For each mutant, the ids of those of its questions that it fails. */
  exposedBy(plan: Plan, sources: SourceFile[], asked: MutantRun[]): Promise<string[][]> {
    return this.withRuntime(plan, (runtime) => exposedBy(runtime, sources, asked));
  }

  /** For each mutant, a small input of the question on which it fails. Mutants share an input where they can. */
  findExposures(
    plan: Plan,
    sources: SourceFile[],
    question: TestedPlan,
    mutants: MutantRun['mutant'][],
  ): Promise<(Exposure | undefined)[]> {
    return this.withRuntime(plan, async (runtime) => {
      const onEach = <Found>(tried: TestedPlan, work: (one: QuestionRun) => Promise<Found>): Promise<Found[]> => {
        const asked = mutants.map((mutant) => ({ mutant, questions: [tried] }));
        return runMutants(runtime, sources, asked, ([questionRun]) => work(questionRun as QuestionRun));
      };
      const cases = (await onEach(question, smallestFailure)).filter((planned) => planned !== undefined);
      if (cases.length === 0) return mutants.map(() => undefined);
      return onEach({ ...question, tests: [{ ...(question.tests[0] as PlannedTest), cases }] }, exposureIn);
    });
  }

  private withRuntime<Result>(plan: Plan, work: (runtime: PlanRuntime) => Promise<Result>): Promise<Result> {
    const runtime = new PlanRuntime(this.pools, plan);
    return work(runtime).finally(() => runtime.closeSandbox());
  }
}
