// Finds a project's suites as its runner does. An installed vitest or Jest is asked, since its configuration is code.
import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { ts } from 'ts-morph';
import { declaresTests } from '../../compile/suite-syntax.js';
import { parse } from '../../compile/syntax.js';
import { declaredRunner, RUNNER_TITLES } from '../../course/guess-runner.js';
import { joinWords } from '../../course/wording.js';
import { installedPackages } from '../../files/installed-packages.js';
import { isForTestsOnly } from '../../kinds/project-files.js';
import { withImportedFiles } from '../../model/imports.js';
import type { RunnerName } from '../../model/spec.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { isSetUpFile, type Project, slashed } from './read-project.js';
import { argumentsOf, matchSuites } from './suite-patterns.js';

const LISTING_TIMEOUT_MS = 60_000;

const TYPE_SUITE = /\.(test|spec)-d\.[cm]?ts$/;
const ASSERTS = /^(assert|expect)\w*[.(<]/m;

const LIST_COMMANDS: Partial<Record<RunnerName, string[]>> = {
  vitest: ['vitest.mjs', 'list', '--filesOnly', '--json'],
  jest: ['bin/jest.js', '--listTests', '--json'],
};

/** Gives undefined if the runner is not installed, or is too old to list its files. */
async function askRunner(project: Project, runner: RunnerName): Promise<string[] | undefined> {
  const [folder, [program, ...flags] = []] = [
    installedPackages(project.home).folders.get(runner),
    LIST_COMMANDS[runner],
  ];
  if (folder === undefined || program === undefined) return undefined;
  const words = argumentsOf(project.texts, runner);
  const config = words.filter((_, index) =>
    [words[index], words[index - 1]].some((word) => /^(-c|--config)$/.test(word ?? '')),
  );
  try {
    const options = { cwd: project.home, timeout: LISTING_TIMEOUT_MS };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [join(folder, program), ...flags, ...config],
      options,
    );
    const listed = JSON.parse(stdout.slice(stdout.search(/^\[/m))) as (string | { file: string })[];
    return listed.map((one) =>
      slashed(relative(realpathSync(project.folder), typeof one === 'string' ? one : one.file)),
    );
  } catch {
    return undefined;
  }
}

/** A file that is named as a suite may declare its tests through a helper. One that only imports others has none. */
function holdsTests(file: SourceFile): boolean {
  const isNamedSo = /\.(test|spec)\.\w+$/i.test(file.path);
  return parse(file).statements.some((one) => declaresTests(one) || (isNamedSo && ts.isExpressionStatement(one)));
}

/** Where no runner says which files are suites, the name counts too: a solution may call a `test` of its own. */
export const looksLikeSuite = (file: SourceFile): boolean =>
  /(\b|_)(test|spec)|Test|Spec/.test(file.path) && holdsTests(file);

/** Those of `paths` that the project's runner runs. */
async function runBy(project: Project, runner: RunnerName, paths: string[]): Promise<string[]> {
  const { texts, home, folder } = project;
  const fromHome = (path: string): string => slashed(relative(home, join(folder, path)));
  const matched = (await askRunner(project, runner))?.map(fromHome) ?? matchSuites(texts, runner, paths.map(fromHome));
  const checksTypes =
    runner === 'vitest' && texts.some(({ path, text }) => isSetUpFile(path) && /\btypecheck\b/.test(text));
  return paths.filter((path) => matched.includes(fromHome(path)) || (checksTypes && TYPE_SUITE.test(path)));
}

/** The notices name each file that looks like a test and is left out. */
export async function findSuites(project: Project): Promise<{ suites: string[]; notices: string[] }> {
  const code = project.texts.filter(({ path }) => isCodeFile(path));
  const runner = declaredRunner(project.texts);
  const candidates = code.filter(runner ? holdsTests : looksLikeSuite).map(({ path }) => path);
  const asserting = code.flatMap(({ path, text }) => (ASSERTS.test(text) && !candidates.includes(path) ? path : []));
  const run = runner && candidates.length > 0 ? await runBy(project, runner, [...candidates, ...asserting]) : [];
  const matched = candidates.filter((path) => run.includes(path));
  // A project whose script names no file leaves that to the person who runs it.
  const suites = matched.length > 0 ? matched : candidates;
  const used = withImportedFiles(suites, code);
  const notRun = candidates.filter((path) => !used.has(path));
  const scripts = asserting.filter((path) => !used.has(path) && (isForTestsOnly(path) || run.includes(path)));
  const leftOut = (paths: string[], reason: string): string[] =>
    paths.length > 0 ? [`No question was made from ${joinWords(paths, 'or')}, ${reason}.`] : [];
  return {
    suites,
    notices: [
      ...(runner ? leftOut(notRun, `which ${RUNNER_TITLES[runner]} does not run in this project`) : []),
      ...leftOut(scripts, 'whose assertions are in no "it" or "test"'),
    ],
  };
}
