// Joins the type checks of suites to a real runner, which itself ignores types.
import { parse } from 'jsonc-parser';
import type { Compiler } from '../../compile/compiler.js';
import { importsOf, packageOf } from '../../model/imports.js';
import type { CompileSettings } from '../../model/needs.js';
import type { Assignment } from '../../model/spec.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { CheckedSuite } from '../../model/checked-suite.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { referenceFolderOf } from '../project-files.js';
import { checkTypes } from '../suite-types.js';
import type { ProjectTypes } from './types.js';

/** Suites with none of this need no type checker, which saves reading the packages' types. */
const MAY_CHECK_TYPES = /expectTypeOf|assertType|@ts-expect-error|(Expect|Assert|Same|Equals?)\w*</;
/** Seedmark has its own types for these. */
const RUNNER_PACKAGE = /^(vitest|expect-type|@jest\/globals)$/;

/** The options of the project's tsconfig.json, without any that it inherits, and then those of the assignment. */
function compilerOptionsOf(assignment: Assignment, files: SourceFile[]): CompileSettings['compilerOptions'] {
  const text = files.find(({ path }) => path === 'tsconfig.json')?.text ?? '';
  const { compilerOptions } = (parse(text) ?? {}) as Partial<CompileSettings>;
  return { ...compilerOptions, ...assignment.compilerOptions };
}

/** `files` are those of the instructor's that a run gets. */
export async function readProjectTypes(
  assignment: Assignment,
  { files, suites, solution }: { files: SourceFile[]; suites: string[]; solution: SourceFile[] },
  compiler: Compiler,
): Promise<ProjectTypes | undefined> {
  const isStrict = assignment.typeErrors === 'fail';
  const code = files.filter(({ path }) => isCodeFile(path));
  if (!isStrict && !code.some(({ text }) => MAY_CHECK_TYPES.test(text))) return undefined;
  const imported = new Set([...code, ...solution].flatMap(importsOf).map(({ specifier }) => specifier));
  const specifiers = [...imported].filter((one) => packageOf(one) !== undefined && !RUNNER_PACKAGE.test(one));
  const settings: CompileSettings = {
    compilerOptions: compilerOptionsOf(assignment, files),
    provide: [],
    support: files.filter(({ path }) => assignment.support.includes(path) || /\.d\.[cm]?ts$/.test(path)),
    packages: [],
    packageEntries: [],
    packageTypes: await compiler.run('readPackageTypes', { folder: referenceFolderOf(assignment), specifiers }),
  };
  const task = { files: [...files, ...solution], settings, solutionFiles: solution.map(({ path }) => path), isStrict };
  const read = suites.map(async (file) => [file, await compiler.run('readSuiteTypes', { ...task, file })] as const);
  return { settings, suites: Object.fromEntries(await Promise.all(read)) };
}

/** What the type checker finds with a student's files, by the file of each of these suites that checks types. */
export async function checkProjectTypes(
  types: ProjectTypes | undefined,
  suites: string[],
  files: SourceFile[],
  { runtime }: SubmissionRun,
): Promise<Map<string, CheckedSuite>> {
  const checked = new Map<string, CheckedSuite>();
  for (const file of new Set(suites)) {
    const suite = types?.suites[file]?.types;
    if (suite)
      checked.set(
        file,
        await checkTypes(runtime.pools.compiler, { files, settings: types.settings, starter: [], suite }),
      );
  }
  return checked;
}
