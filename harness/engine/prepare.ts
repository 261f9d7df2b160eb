import type { Plan, PlannedQuestion, TestedPlan } from '../model/plan.js';
import { describeProblem, InputError, type Problem } from '../model/problem.js';
import type { Assignment, Question } from '../model/spec.js';
import { shortDigestOf } from '../files/digest.js';
import { questionDigest } from '../kinds/question-digest.js';
import { QuestionFault } from '../kinds/results.js';
import { type ProcessPools, PlanRuntime } from '../kinds/plan-runtime.js';
import type { Preparation, PrepareOptions } from '../kinds/tested/prepare/run-config.js';
import { compileReference } from '../kinds/compile-reference.js';
import { reviewNames } from '../kinds/tested/prepare/review-names.js';
import { reviewRules } from '../kinds/tested/prepare/review-rules.js';
import { prepareStudentTests } from '../kinds/student-tests/prepare.js';
import { testedQuestions } from '../kinds/reference-roles.js';
import { type Prepared, prepareTested } from '../kinds/tested/prepare/prepare.js';

type Outcome = Prepared<PlannedQuestion> | Problem[];

async function prepareQuestion(
  question: Question,
  preparation: Preparation,
  others: () => Promise<Outcome[]>,
): Promise<Outcome> {
  const { id, prompt, marks, place } = question;
  try {
    if (question.kind === 'tested') {
      const prepared = await reviewNames(question, preparation, await prepareTested(question, preparation));
      return await reviewRules(question, preparation, prepared);
    }
    if (question.kind === 'manual') return { planned: { kind: 'manual', id, prompt, marks }, warnings: [] };
    const tested = async (): Promise<TestedPlan[]> =>
      (await others()).flatMap((outcome) => {
        if (Array.isArray(outcome)) throw new InputError(outcome);
        return outcome.planned as TestedPlan;
      });
    return await prepareStudentTests(question, preparation, tested);
  } catch (error) {
    if (error instanceof QuestionFault) return [{ place, message: error.message }];
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

function distinct<Found extends Problem>(problems: Found[]): Found[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}

/** Runs the reference on every test. All problems of all questions come in one error. */
export async function prepare(
  assignment: Assignment,
  pools: ProcessPools,
  options: PrepareOptions = {},
): Promise<Plan> {
  pools.launcher.walls().catch(() => {});
  const laid = await compileReference(assignment, pools.compiler);
  const runtime = new PlanRuntime(pools, laid.compiledReference);
  const wanted = assignment.questions.filter(({ id }) => options.questions?.includes(id) ?? true);
  const outcomes = new Map<Question, Promise<Outcome>>();
  const outcomeOf = (question: Question): Promise<Outcome> => {
    const tested = (): Promise<Outcome[]> => Promise.all(testedQuestions(assignment).map(outcomeOf));
    if (!outcomes.has(question))
      outcomes.set(question, prepareQuestion(question, { ...laid, assignment, runtime, options }, tested));
    return outcomes.get(question) as Promise<Outcome>;
  };
  const results = await Promise.all(wanted.map(outcomeOf)).finally(() => void runtime.rest());

  const problems = results.filter((result) => Array.isArray(result)).flat();
  if (problems.length > 0) throw new InputError(distinct(problems));
  const prepared = results.filter((result): result is Prepared<PlannedQuestion> => !Array.isArray(result));
  const { settings, typeErrors } = laid.compiledReference;
  const shared = shortDigestOf(laid.compiledReference);
  const plan: Plan = {
    assignment: assignment.name,
    digest: shortDigestOf([settings, typeErrors]),
    ...laid.compiledReference,
    questions: prepared.map(
      ({ planned }) => ({ ...planned, digest: questionDigest(shared, planned) }) as PlannedQuestion,
    ),
    warnings: distinct([...laid.warnings, ...prepared.flatMap(({ warnings }) => warnings)]),
  };
  // A plan from the cache or the queue has been through JSON, and this one must behave exactly as those do.
  return JSON.parse(JSON.stringify(plan)) as Plan;
}
