// What a kit holds of a project: its settings and support, the example suites, and stubs of what students write.
import type { Compiler } from '../../compile/compiler.js';
import type { Wanted } from '../../model/needs.js';
import { InputError } from '../../model/problem.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { KitContext, PublicPart } from '../kind.js';
import { codeSpan } from '../markdown.js';
import { runTrusted } from './prepare.js';
import { filesOfProject, PLAIN_SETTINGS, publicFiles, suiteEntriesOf } from './project.js';
import { reportOn } from './run-suites.js';
import { readProjectTypes } from './typed-suites.js';
import { type Project, projectOf, type ProjectSuitePlan } from './types.js';

export function onlyExamples(question: ProjectSuitePlan): ProjectSuitePlan {
  const tests = question.tests.filter(({ example }) => example).map((test) => ({ ...test, display: 'show' as const }));
  const testsLeftOut = (question.testsLeftOut ?? 0) + question.tests.length - tests.length;
  return { ...question, tests, testsLeftOut, isPrecheck: true };
}

/** A stub for each export of the solution's code, and an empty file for each of its other files. */
async function stubsOf(solution: SourceFile[], further: Wanted[], compiler: Compiler): Promise<SourceFile[]> {
  const source = { files: solution.filter(({ path }) => isCodeFile(path)), settings: PLAIN_SETTINGS };
  const { surfaces } = await compiler.run('outlineReference', source);
  const wanted = [...surfaces.flatMap(({ exports }) => exports.map(([, one]) => one)), ...further];
  const solutionFiles = source.files.map(({ path }) => path);
  const stubs = await compiler.run('writeStubs', { ...source, solutionFiles, wanted, programs: [] });
  return solution.map(({ path }) => stubs.find((stub) => stub.path === path) ?? { path, text: '' });
}

/** A `.env` file often holds secrets, so it is handed out only as support. */
const isSecret = (path: string): boolean => /(^|\/)\.(env|npmrc)\b/.test(path);

export async function publicProject(
  kind: string,
  { assignment, plan, runtime, roles, asked }: KitContext,
): Promise<{ shared: Project; files: SourceFile[]; filesToWrite: SourceFile[]; solution: SourceFile[] }> {
  const { compiler } = runtime.pools;
  const sorted = filesOfProject(assignment, roles);
  const entries = suiteEntriesOf(assignment);
  const all = await publicFiles(sorted, entries, ({ example }) => example, compiler);
  const files = all.filter(({ path }) => !isSecret(path) || assignment.support.includes(path));
  const suites = [...new Set(entries.filter(({ example }) => example).map(({ file }) => file))];
  const checkedTypes = Object.values(projectOf(plan, kind).types?.suites ?? {}).flatMap(
    (read) => read.types?.names ?? [],
  );
  const types = await readProjectTypes(assignment, { files, suites, solution: sorted.solution }, compiler);
  return {
    shared: { command: projectOf(plan, kind).command, files, suites, types },
    files,
    filesToWrite: assignment.starter ? [] : await stubsOf(sorted.solution, [...asked, ...checkedTypes], compiler),
    solution: sorted.solution,
  };
}

export async function publicPart(
  whole: ProjectSuitePlan[],
  context: KitContext,
): Promise<PublicPart<ProjectSuitePlan>> {
  const questions = whole.map(onlyExamples);
  const { solution, ...part } = await publicProject('project-suite', context);
  const examples = questions.flatMap(({ tests }) => tests);
  const run =
    examples.length > 0 ? await runTrusted(context.runtime, part.shared, solution, part.shared.suites) : undefined;
  const broken = examples.find(
    (test) => reportOn(test, run?.reports.get(test.file)?.tests ?? [], examples)?.status !== 'passed',
  );
  if (broken) {
    throw new InputError(
      `The example "${broken.name}" fails with only the files that a kit holds, so no kit was made. List the data that it needs under "support", or move it to a suite of its own.`,
    );
  }
  const bare = questions.filter(({ tests }) => tests.length === 0).map(({ id }) => id);
  return {
    ...part,
    questions: questions.map((planned) => {
      const suites = [...new Set(planned.tests.map(({ file }) => codeSpan(file)))];
      return { planned, instructions: suites.length > 0 ? [`The examples are in ${suites.join(', ')}.`] : [] };
    }),
    notices:
      bare.length > 0 ? [`Students have no example to run for ${bare.join(', ')}. Set "example": true on a test.`] : [],
  };
}
