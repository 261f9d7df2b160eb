// Plants the bugs that a student's own suite is to catch.
import type { BugFiles } from '../../compile/bugs.js';
import type { StudentTestsPlan, TestedPlan } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import type { StudentTestsQuestion } from '../../model/spec.js';
import type { SourceFile } from '../../model/submission.js';
import { DEFAULT_MEMORY_MB } from '../../realm/launcher.js';
import { LEAST_STEPS, outputKbFor } from '../budgets.js';
import { exposedBy } from '../tested/mutants.js';
import type { Preparation } from '../tested/prepare/run-config.js';
import { inReferenceFolder } from '../compile-reference.js';
import type { Prepared } from '../tested/prepare/prepare.js';

function solutionSources({ sources, compiledReference }: Preparation): SourceFile[] {
  return sources.filter(({ path }) => compiledReference.solutionFiles.includes(path) || path.endsWith('.json'));
}

async function writtenBugs(paths: string[], preparation: Preparation): Promise<BugFiles[]> {
  const { assignment, compiledReference, runtime } = preparation;
  const bugs = assignment.reference.filter(({ path }) => paths.includes(path));
  const task = { files: solutionSources(preparation), settings: compiledReference.settings, bugs };
  const read = await runtime.pools.compiler.run('readBugs', task);
  const problems = read.flatMap((bug, index) =>
    typeof bug === 'string' ? { place: { file: bugs[index]?.path ?? '' }, message: bug } : [],
  );
  if (problems.length > 0) throw new InputError(problems.map((problem) => inReferenceFolder(assignment, problem)));
  return read as BugFiles[];
}

/** Only the mutants that the assignment's own tests expose, so that full marks can be had. */
async function mutantBugs(
  { compiledReference, sources, runtime }: Preparation,
  tested: TestedPlan[],
): Promise<BugFiles[]> {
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
  preparation: Preparation,
  testedQuestions: () => Promise<TestedPlan[]>,
): Promise<Prepared<StudentTestsPlan>> {
  const { id, prompt, marks, file, place } = question;
  const { referenceIndex, compiledReference, runtime, options } = preparation;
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

  const bugs = question.bugs
    ? await writtenBugs(question.bugs, preparation)
    : await mutantBugs(preparation, await testedQuestions());
  if (bugs.length === 0) {
    const message =
      'There is no bug for students to catch. List files of faulty functions in "bugs", or add questions whose tests expose planted ones.';
    throw new InputError([{ place, message }]);
  }
  const wanted = referenceIndex.surfaces.flatMap(({ exports }) => exports.map(([, one]) => one));
  const task = { files: solutionSources(preparation), settings: compiledReference.settings, wanted, bugs };
  const compiled = await runtime.pools.compiler.run('compileBugs', task);
  const targets = {
    solution: compiled.solution,
    bugs: bugs.map(({ name }, index) => ({ name, modules: compiled.bugs[index] ?? [] })),
  };
  return { planned: { ...planned, targets }, warnings: [] };
}
