// The plan that goes into a kit.
import type { Auditor } from '../../marking/auditor.js';
import { forKit } from '../../marking/examples.js';
import type { Plan, TestedPlan } from '../../model/plan.js';
import type { Assignment, Question, TestedQuestion } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { suitesOf, testedPlans } from '../questions.js';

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

/** The questions with example suites, prepared from `shown`: a suite's file may also hold hidden blocks. */
async function withShownSuites(auditor: Auditor, assignment: Assignment, shown: SourceFile[]): Promise<TestedPlan[]> {
  const ids = assignment.questions
    .map(({ id }) => id)
    .filter((id) => suitesOf(assignment, id).some(({ example }) => example));
  if (ids.length === 0) return [];
  const onlyExampleSuites = (question: Question): Question =>
    question.kind === 'tested' && ids.includes(question.id)
      ? { ...question, tests: question.tests.filter(({ kind, example }) => kind === 'suite' && example) }
      : question;
  const reference = assignment.reference.map((file) => shown.find(({ path }) => path === file.path) ?? file);
  const questions = assignment.questions.map(onlyExampleSuites);
  return testedPlans(await auditor.prepare({ ...assignment, reference, questions }, { questions: ids }));
}

export async function publicPlan(
  auditor: Auditor,
  assignment: Assignment,
  plan: Plan,
  given: { starter: SourceFile[]; suites: SourceFile[] },
): Promise<Plan> {
  const examples = forKit(plan);
  const recompiled = await withShownSuites(auditor, assignment, given.suites);
  const questions = examples.questions.map((planned) => {
    if (planned.kind !== 'tested') return planned;
    const spec = assignment.questions.find(({ id }) => id === planned.id) as TestedQuestion;
    return { ...withPublicSeeds(planned, spec), suites: recompiled.find(({ id }) => id === planned.id)?.suites ?? [] };
  });
  return { ...examples, starter: given.starter, questions };
}
