// Checks on the reference that a question's examples still work once its setup and suites are cut down for a kit.
import { sameObservation } from '../../judge/reference-checks.js';
import type { Observation } from '../../model/observation.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import { REFERENCE_LIMITS } from '../budgets.js';
import { PlanRuntime, type ProcessPools } from '../plan-runtime.js';

export class ExampleCheck {
  private readonly runtime: PlanRuntime;

  constructor(pools: ProcessPools, plan: Plan) {
    this.runtime = new PlanRuntime(pools, plan);
  }

  /** Whether the reference does the same on the cases of both versions of a question. */
  async agree(original: TestedPlan, cut: TestedPlan): Promise<boolean> {
    const [before, after] = [await this.observe(original), await this.observe(cut)];
    return before.every((observation, index) => after[index] && sameObservation(observation, after[index]));
  }

  close(): Promise<void> {
    return this.runtime.rest();
  }

  private observe(question: TestedPlan): Promise<Observation[]> {
    const options = {
      steps: REFERENCE_LIMITS.steps,
      callsTwice: false,
      comparesOutput: question.comparison.prints !== false,
    };
    const reference = this.runtime.referenceFor(question, this.runtime.snippetsFor(question), options);
    return reference.observe(question.tests.flatMap(({ cases }) => cases.map(({ input }) => input)));
  }
}
