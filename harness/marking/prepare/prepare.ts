import type { Plan, PlannedQuestion, TestedPlan } from '../../model/plan.js';
import { describeProblem, InputError, type Problem } from '../../model/problem.js';
import type { Assignment, Question } from '../../model/spec.js';
import { shortDigestOf } from '../../files/digest.js';
import { questionDigest } from '../digest.js';
import { QuestionFault } from '../fault.js';
import { type ProcessPools, PlanRuntime } from '../plan-runtime.js';
import type { Preparation, PrepareOptions } from './run-config.js';
import { layGroundwork } from './compiled-reference.js';
import { reviewNames } from './review-names.js';
import { reviewRules } from './review-rules.js';
import { prepareStudentTests } from './student-tests.js';
import { testedQuestions } from '../reference-roles.js';
import { type Prepared, prepareTested } from './tested-question.js';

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
  machinery: ProcessPools,
  options: PrepareOptions = {},
): Promise<Plan> {
  machinery.launcher.walls().catch(() => {});
  const laid = await layGroundwork(assignment, machinery.compiler);
  const workshop = new PlanRuntime(machinery, laid.groundwork);
  const wanted = assignment.questions.filter(({ id }) => options.questions?.includes(id) ?? true);
  const outcomes = new Map<Question, Promise<Outcome>>();
  const outcomeOf = (question: Question): Promise<Outcome> => {
    const tested = (): Promise<Outcome[]> => Promise.all(testedQuestions(assignment).map(outcomeOf));
    if (!outcomes.has(question))
      outcomes.set(question, prepareQuestion(question, { ...laid, assignment, workshop, options }, tested));
    return outcomes.get(question) as Promise<Outcome>;
  };
  const results = await Promise.all(wanted.map(outcomeOf)).finally(() => void workshop.rest());

  const problems = results.filter((result) => Array.isArray(result)).flat();
  if (problems.length > 0) throw new InputError(distinct(problems));
  const prepared = results.filter((result): result is Prepared<PlannedQuestion> => !Array.isArray(result));
  const { settings, typeErrors } = laid.groundwork;
  const shared = shortDigestOf(laid.groundwork);
  const plan: Plan = {
    assignment: assignment.name,
    digest: shortDigestOf([settings, typeErrors]),
    ...laid.groundwork,
    questions: prepared.map(
      ({ planned }) => ({ ...planned, digest: questionDigest(shared, planned) }) as PlannedQuestion,
    ),
    warnings: distinct([...laid.warnings, ...prepared.flatMap(({ warnings }) => warnings)]),
  };
  // A plan from the cache or the queue has been through JSON, and this one must behave exactly as those do.
  return JSON.parse(JSON.stringify(plan)) as Plan;
}
