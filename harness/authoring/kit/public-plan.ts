// The plan that goes into a kit.
import { forKit } from '../../kinds/tested/public-part.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import type { Assignment, TestedQuestion } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';

/**
 * A case's seed is a hash of the root seed, against which guesses at that could be checked. So it stays only where the
 * instructor or a generator may have chosen it, or where the question requires the reference's very draws.
 */
function withPublicSeeds(planned: TestedPlan, { tests, chance }: TestedQuestion): TestedPlan {
  const written = tests.flatMap((test) => (test.kind === 'fixed' ? (test.seed ?? []) : []));
  if (written.length > 0 && !chance) return planned;
  const publicTests = planned.tests.map((test) => ({
    ...test,
    cases: test.cases.map((one, index) =>
      test.kind === 'random' || written.includes(one.input.seed)
        ? one
        : { ...one, input: { ...one.input, seed: index } },
    ),
  }));
  return { ...planned, tests: publicTests };
}

/** `examples` is the plan that `publicCode` gives. */
export function publicPlan(assignment: Assignment, examples: Plan, starter: SourceFile[]): Plan {
  const plan = forKit(examples);
  const questions = plan.questions.map((planned) => {
    const spec = assignment.questions.find(({ id }) => id === planned.id) as TestedQuestion;
    return planned.kind === 'tested' ? withPublicSeeds(planned, spec) : planned;
  });
  return { ...plan, starter, questions };
}
