// Which of the instructor's files a run gets, and how they are laid over a student's.
import { posix } from 'node:path';
import type { Compiler } from '../../compile/compiler.js';
import type { ReferenceRoles } from '../../compile/reference-index.js';
import { installedPackages } from '../../files/installed-packages.js';
import { withImportedFiles } from '../../model/imports.js';
import type { CompileSettings } from '../../model/needs.js';
import { InputError } from '../../model/problem.js';
import { baseName } from '../../model/resolve-import.js';
import type { Assignment, SuiteTest } from '../../model/spec.js';
import { isCodeFile, isTestFile, type SourceFile } from '../../model/submission.js';
import { isForTestsOnly, type ProjectFiles, referenceFolderOf, sortProjectFiles } from '../project-files.js';
import { isMochaSetUp, isModuleJs, readCommand } from './command.js';
import { readProjectTypes } from './typed-suites.js';
import type { Project, ProjectSuiteQuestion } from './types.js';

export const PLAIN_SETTINGS: CompileSettings = {
  compilerOptions: {},
  provide: [],
  support: [],
  packages: [],
  packageEntries: [],
};

export function suiteEntriesOf({ questions }: Assignment): SuiteTest[] {
  return questions.flatMap((one) => (one.kind === 'project-suite' ? (one as ProjectSuiteQuestion).tests : []));
}

export const isEverShown = ({ example, display }: Pick<SuiteTest, 'example' | 'display'>): boolean =>
  example || display === 'show' || display === 'hide-if-succeed';

const isSnapshotOf = (suite: string, path: string): boolean =>
  [`${suite}.snapshot`, posix.join(posix.dirname(suite), '__snapshots__', `${baseName(suite)}.snap`)].includes(path);

/** Keeps the snapshots of the tests in some blocks. Each snapshot starts with its test's name. */
function snapshotsIn(text: string, blocks: string[][]): string {
  const starts = blocks.flatMap((titles) => [titles.join(' '), titles.join(' > ')]);
  const isKept = (part: string): boolean =>
    !part.startsWith('exports[') || starts.some((start) => part.startsWith(`exports[\`${start} `));
  return text
    .split(/^(?=exports\[`)/m)
    .filter(isKept)
    .join('');
}

/** The files for tests that some suites use: what they import, their snapshots, every mock, and the data that they name. */
function usedBy(suites: SourceFile[], { forTests, configuration, solution, support }: ProjectFiles): SourceFile[] {
  const others = forTests.filter((file) => !suites.some(({ path }) => path === file.path));
  const mocks = others.filter(({ path }) => path.includes('__mocks__/'));
  const roots = [...suites, ...configuration, ...support, ...mocks];
  const imported = withImportedFiles(
    roots.map(({ path }) => path),
    [...roots, ...others],
  );
  const code = [...roots, ...solution, ...others.filter(({ path }) => imported.has(path))];
  const isUsed = ({ path }: SourceFile): boolean =>
    imported.has(path) ||
    path.endsWith('.d.ts') ||
    suites.some((suite) => isSnapshotOf(suite.path, path)) ||
    (!isCodeFile(path) && code.some(({ text }) => text.includes(baseName(path))));
  return others.filter(isUsed);
}

/** The instructor's files that hold nothing but the entries that `isPublic` picks. A suite with both sorts is cut. */
export async function publicFiles(
  files: ProjectFiles,
  entries: SuiteTest[],
  isPublic: (entry: SuiteTest) => boolean,
  compiler: Compiler,
): Promise<SourceFile[]> {
  const shown = entries.filter(isPublic);
  const isWhole = (path: string): boolean =>
    shown.some(({ file, describe }) => file === path && describe === undefined);
  const inParts = shown.filter(({ file }) => !isWhole(file));
  const suites = files.forTests.filter(({ path }) => shown.some(({ file }) => file === path));
  const cut: SourceFile[] = [];
  for (const suite of suites.filter(({ path }) => !isWhole(path))) {
    const marked = entries.filter(({ file }) => file === suite.path).map((one) => ({ ...one, example: isPublic(one) }));
    const solutionFiles = [...files.solution, ...files.support, ...files.forTests]
      .map(({ path }) => path)
      .filter((path) => path !== suite.path);
    const task = {
      files: [suite],
      settings: PLAIN_SETTINGS,
      solutionFiles,
      suites: marked,
      keeping: 'effects' as const,
    };
    cut.push(...(await compiler.run('publicSuites', task)).files);
  }
  const publicSuites = [...suites.filter(({ path }) => isWhole(path)), ...cut];
  const used = usedBy(publicSuites, files).map((file) => {
    const blocks = inParts
      .filter((entry) => isSnapshotOf(entry.file, file.path))
      .map(({ describe }) => [describe ?? []].flat());
    return blocks.length > 0 ? { path: file.path, text: snapshotsIn(file.text, blocks) } : file;
  });
  return [...files.configuration, ...files.support, ...publicSuites, ...used];
}

/** A reference folder without a package.json gets one, whose `type` follows from how its JavaScript is written. */
export function filesOfProject(assignment: Assignment, roles: ReferenceRoles): ProjectFiles {
  const byRole = sortProjectFiles(assignment, roles);
  const setUp = assignment.runner === 'mocha' ? byRole.forTests.filter(isMochaSetUp) : [];
  const forTests = byRole.forTests.filter((file) => !setUp.includes(file));
  const sorted = { ...byRole, configuration: [...byRole.configuration, ...setUp], forTests };
  if (sorted.configuration.some(({ path }) => path === 'package.json')) return sorted;
  const type = [...sorted.solution, ...sorted.forTests].some(isModuleJs) ? 'module' : undefined;
  return {
    ...sorted,
    configuration: [...sorted.configuration, { path: 'package.json', text: JSON.stringify({ type }) }],
  };
}

export async function prepareProject(
  assignment: Assignment,
  roles: ReferenceRoles,
  compiler: Compiler,
): Promise<Project> {
  const { runner = 'node', name } = assignment;
  const sorted = filesOfProject(assignment, roles);
  const refusal = (message: string): InputError => new InputError([{ place: { file: `reference/${name}` }, message }]);
  if (sorted.solution.length === 0)
    throw refusal(
      'Every file here is a suite, a setting or support, so students have nothing to write. Add the solution.',
    );
  const installed = installedPackages(referenceFolderOf(assignment));
  const entries = suiteEntriesOf(assignment);
  const suites = sorted.forTests.filter(({ path }) => entries.some(({ file }) => file === path) || isTestFile(path));
  const command = readCommand(runner, sorted.configuration, [...suites, ...sorted.solution], installed.versions);
  const needed = command.usesReactScripts ? 'react-scripts' : runner;
  if (runner !== 'node' && !installed.versions.has(needed))
    throw refusal(
      `${needed} is not installed. Run "npm install --save-dev ${needed}" in this folder or in the course's.`,
    );

  const files = [...sorted.configuration, ...sorted.support, ...sorted.forTests];
  const named = [...new Set(entries.map(({ file }) => file))];
  const types = await readProjectTypes(assignment, { files, suites: named, solution: sorted.solution }, compiler);
  const project = { command, files, suites: named, packages: installed.digest, types };
  if (entries.length > 0 && entries.every(isEverShown)) return project;
  const shown = await publicFiles(sorted, entries, isEverShown, compiler);
  const paths = shown.filter((file) => files.includes(file)).map(({ path }) => path);
  return { ...project, shown: { paths, cut: shown.filter((file) => !files.includes(file)) } };
}

/** The project without anything of its hidden tests. Only such a run may be quoted, since code can read every file of its run. */
export function withoutHidden({ shown, ...project }: Project): Project {
  if (!shown) return project;
  return { ...project, files: [...project.files.filter(({ path }) => shown.paths.includes(path)), ...shown.cut] };
}

/** A student's tests, mocks and snapshots are left out, since a runner could pick them up by itself. */
export function ownFilesOf(files: SourceFile[], expected: string[]): SourceFile[] {
  return files.filter(({ path }) => expected.includes(path) || !isForTestsOnly(path));
}

/** One copy of the project, in which the runner can find no suite but `suites`. Later layers replace earlier ones. */
export function layOut(layers: SourceFile[][], project: Project, suites: string[]): SourceFile[] {
  const imported = withImportedFiles(suites, project.files);
  const isOtherSuite = ({ path }: SourceFile): boolean =>
    (isTestFile(path) || project.suites.includes(path)) && !imported.has(path);
  const given = project.files.filter((file) => !isOtherSuite(file));
  // A file of the student's must not stand in for one of the instructor's, as `rate.js` could for `rate.ts`.
  const stems = new Set(given.map(({ path }) => stemOf(path)));
  const clashes = ({ path }: SourceFile): boolean =>
    stems.has(stemOf(path)) ||
    given.some((file) => file.path.startsWith(`${path}/`) || path.startsWith(`${file.path}/`));
  const own = layers.reduce((below, layer) => {
    const replaced = new Set(layer.map(({ path }) => stemOf(path)));
    return [...below.filter(({ path }) => !replaced.has(stemOf(path))), ...layer];
  }, []);
  return [...own.filter((file) => !clashes(file)), ...given];
}

const stemOf = (path: string): string => path.replace(/\.([cm]?[jt]s|[jt]sx)$/, '.js');
