// Plants the bugs that a student's own suite is to catch.
import type { BugFiles } from '../../compile/bugs.js';
import type { TestedPlan } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { DEFAULT_MEMORY_MB } from '../../realm/launcher.js';
import { LEAST_STEPS, outputKbFor } from '../budgets.js';
import type { PrepareContext, Prepared } from '../kind.js';
import { inReferenceFolder } from '../results.js';
import { exposedBy } from '../tested/mutants.js';
import { testedQuestions } from '../tested/questions.js';
import type { StudentTestsPlan, StudentTestsQuestion } from './types.js';

function solutionSources({ sources, compiledReference }: PrepareContext): SourceFile[] {
  return sources.filter(({ path }) => compiledReference.solutionFiles.includes(path) || path.endsWith('.json'));
}

async function writtenBugs(paths: string[], context: PrepareContext): Promise<BugFiles[]> {
  const { assignment, compiledReference, runtime } = context;
  const bugs = assignment.reference.filter(({ path }) => paths.includes(path));
  const task = { files: solutionSources(context), settings: compiledReference.settings, bugs };
  const read = await runtime.pools.compiler.run('readBugs', task);
  const problems = read.flatMap((bug, index) =>
    typeof bug === 'string' ? { place: { file: bugs[index]?.path ?? '' }, message: bug } : [],
  );
  if (problems.length > 0) throw new InputError(problems.map((problem) => inReferenceFolder(assignment, problem)));
  return read as BugFiles[];
}

/** Only the mutants that the assignment's own tests expose are used, so that a student can catch them all. */
async function mutantBugs({
  assignment,
  compiledReference,
  sources,
  runtime,
  planOf,
}: PrepareContext): Promise<BugFiles[]> {
  const tested: TestedPlan[] = [];
  for (const question of testedQuestions(assignment)) tested.push((await planOf(question)) as TestedPlan);
  const { settings, solutionFiles } = compiledReference;
  const mutants = await runtime.pools.compiler.run('plantBugs', { files: sources, settings, solutionFiles });
  const failed = await exposedBy(
    runtime,
    sources,
    mutants.map((mutant) => ({ mutant, questions: tested })),
  );
  const exposed = mutants.filter((_, index) => failed[index]?.length);
  return exposed.map(({ within, kind, file, text }) => ({
    name: `in ${within}, ${kind}`,
    files: [{ path: file, text }],
  }));
}

export async function prepareStudentTests(
  question: StudentTestsQuestion,
  context: PrepareContext,
): Promise<Prepared<StudentTestsPlan>> {
  const { id, prompt, marks, file, place } = question;
  const { referenceIndex, compiledReference, runtime, options } = context;
  const limits = { steps: LEAST_STEPS, memoryMb: DEFAULT_MEMORY_MB, outputKb: outputKbFor([]), ...question.limits };
  const planned = {
    kind: 'student-tests' as const,
    id,
    prompt,
    marks,
    file,
    surfaces: referenceIndex.surfaces,
    limits,
  };
  if (options.withoutBugs) return { planned, warnings: [] };

  const bugs = question.bugs ? await writtenBugs(question.bugs, context) : await mutantBugs(context);
  if (bugs.length === 0) {
    const message =
      'There is no bug for students to catch. List files of faulty functions in "bugs", or add questions whose tests expose planted ones.';
    throw new InputError([{ place, message }]);
  }
  const wanted = referenceIndex.surfaces.flatMap(({ exports }) => exports.map(([, one]) => one));
  const task = { files: solutionSources(context), settings: compiledReference.settings, wanted, bugs };
  const compiled = await runtime.pools.compiler.run('compileBugs', task);
  const targets = {
    solution: compiled.solution,
    bugs: bugs.map(({ name }, index) => ({ name, modules: compiled.bugs[index] ?? [] })),
  };
  return { planned: { ...planned, targets }, warnings: [] };
}
