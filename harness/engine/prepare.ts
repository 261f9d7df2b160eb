// Makes the plan of an assignment: it compiles the reference, and has each kind of question prepare its own questions.
import { shortDigestOf } from '../files/digest.js';
import { kindOf, usesCompiler } from '../kinds/index.js';
import type { PrepareContext, Prepared, PrepareOptions } from '../kinds/kind.js';
import { PlanRuntime, type ProcessPools } from '../kinds/plan-runtime.js';
import { questionDigest } from '../kinds/question-digest.js';
import { QuestionFault } from '../kinds/results.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { distinctProblems, InputError, type Problem } from '../model/problem.js';
import type { Assignment, Question } from '../model/spec.js';
import { compileReference } from './compile-reference.js';

/** The problems that an error stands for. Any other error is a fault of Seedmark, and is thrown again. */
function problemsOf(error: unknown, { place }: Question): Problem[] {
  if (error instanceof QuestionFault) return [{ place, message: error.message }];
  if (error instanceof InputError) return error.problems;
  throw error;
}

/** Runs the reference on every test. All problems of all questions come in one error. */
export async function prepare(
  assignment: Assignment,
  pools: ProcessPools,
  options: PrepareOptions = {},
): Promise<Plan> {
  pools.launcher.walls().catch(() => {});
  const { warnings, ...reference } = await compileReference(assignment, pools.compiler, options);
  const { compiledReference } = reference;
  const runtime = new PlanRuntime(pools, compiledReference);
  if (usesCompiler(assignment)) {
    runtime.referenceSandbox.warmUp();
    // Marking usually follows, so the first submission's sandbox starts while the reference runs.
    pools.launcher.warmUp();
  }
  const started = new Map<Question, Promise<Prepared<PlannedQuestion>>>();
  const planOf: PrepareContext['planOf'] = async (question) => (await prepareOnce(question)).planned;
  const prepareOnce = (question: Question): Promise<Prepared<PlannedQuestion>> => {
    const prepared =
      started.get(question) ??
      kindOf(question)
        .prepare(question, { ...reference, assignment, runtime, options, planOf })
        .catch((error: unknown) => Promise.reject(new InputError(problemsOf(error, question))));
    started.set(question, prepared);
    return prepared;
  };
  const wanted = assignment.questions.filter(({ id }) => options.questions?.includes(id) ?? true);
  const outcomes = await Promise.all(
    wanted.map((question) => prepareOnce(question).catch((error: unknown) => problemsOf(error, question))),
  ).finally(() => void runtime.closeSandbox());

  const problems = outcomes.filter((outcome) => Array.isArray(outcome)).flat();
  if (problems.length > 0) throw new InputError(distinctProblems(problems));
  const prepared = outcomes.filter((outcome): outcome is Prepared<PlannedQuestion> => !Array.isArray(outcome));
  const shared = shortDigestOf({ ...compiledReference, packageFolder: undefined });
  const plan: Plan = {
    assignment: assignment.name,
    digest: shortDigestOf([compiledReference.settings, compiledReference.typeErrors]),
    ...compiledReference,
    questions: prepared.map(({ planned }) => ({ ...planned, digest: questionDigest(shared, planned) })),
    warnings: distinctProblems([...warnings, ...prepared.flatMap((one) => one.warnings)]),
  };
  // A plan from the cache or the queue has been through JSON, and this one must behave exactly as those do.
  return JSON.parse(JSON.stringify(plan)) as Plan;
}
