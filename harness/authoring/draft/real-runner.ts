// Makes an assignment for a real runner. If the packages are installed, its questions are first tried on the solution.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseAssignment } from '../../assignment/parse-assignment.js';
import { findGaps } from '../../compile/suite-gaps.js';
import { isTypeScript } from '../../compile/syntax.js';
import { dependenciesOf, manifestOf } from '../../course/guess-runner.js';
import { COURSE_LIMITS } from '../../course/limits.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { decodeText } from '../../files/decode-text.js';
import { installedPackages } from '../../files/installed-packages.js';
import { describeProblem, InputError } from '../../model/problem.js';
import { inMegabytes } from '../../model/show.js';
import type { RunnerName } from '../../model/spec.js';
import { idGiver } from '../names.js';
import { type JsonObject, newSettings, specText } from '../spec-text.js';
import { jsonText } from '../write-files.js';
import type { Draft, DraftedAssignment, ReferenceCopy, Specs, Target } from './draft.js';
import { isSetUpFile, type Project, refuse } from './read-project.js';

/** The package with which each runner loads TypeScript, in a project that has none of the usual ones. */
const TYPESCRIPT_LOADERS: Partial<Record<RunnerName, string>> = { jest: 'ts-jest', mocha: 'tsx', node: 'tsx' };
const LOADS_TYPESCRIPT = /^(tsx|ts-(jest|node|mocha)|react-scripts|next)$|babel|swc|esbuild/;

/** The runner, what it needs to load the suites, and the packages that those import. */
function neededPackages({ runner = 'node', texts, suites, compileSettings }: ReferenceCopy): string[] {
  const listed = dependenciesOf(manifestOf(texts));
  const imported = findGaps({ files: texts, suites, settings: compileSettings }).flatMap((gap) => gap.package ?? []);
  const program = runner === 'jest' && listed.includes('react-scripts') ? 'react-scripts' : runner;
  const lacksLoader = suites.some(isTypeScript) && !listed.some((name) => LOADS_TYPESCRIPT.test(name));
  const loader = lacksLoader ? TYPESCRIPT_LOADERS[runner] : undefined;
  return [...new Set([program === 'node' ? [] : program, loader ?? [], imported].flat())];
}

function hasPackages(folder: string, names: string[]): boolean {
  const { folders } = installedPackages(folder);
  return names.every((name) => folders.has(name));
}

function installCommand({ courseDir }: Target, { home, texts }: Project, needed: string[]): string | undefined {
  const listed = dependenciesOf(manifestOf(texts));
  if (needed.length === 0 || hasPackages(courseDir, [...needed, ...listed])) return undefined;
  // A package that the project has without listing it comes with one that it lists.
  const absent = needed.filter((name) => !listed.includes(name) && !(listed.length > 0 && hasPackages(home, [name])));
  return absent.length > 0 ? `npm install --save-dev ${absent.join(' ')}` : 'npm install';
}

/** A project that has no package.json gets one that says how its modules are written. */
function manifestFor({ texts, suites }: ReferenceCopy): Buffer {
  const isModule = texts.some(({ path, text }) => suites.includes(path) && /^import\b/m.test(text));
  return Buffer.from(jsonText({ private: true, ...(isModule && { type: 'module' }) }));
}

/** Names the files that the runner may miss in the copy. */
function uncopiedFiles({ folder, home, contents, texts, oversized }: Project): string[] {
  const outside = texts
    .filter(({ path }) => isSetUpFile(path) && !path.startsWith('package-lock'))
    .flatMap(({ path, text }) =>
      [...text.matchAll(/['"](?:<rootDir>\/|(?=\.\.?\/))([^'"]+\.\w+)['"]/g)]
        .map(([, named = '']) => posix.normalize(named))
        .filter((named) => !contents.has(named) && !named.startsWith('node_modules/') && existsSync(join(home, named)))
        .map(
          (named) =>
            `${path} names ${named}, which is not in the copy. If the tests need it, copy it and mend the path.`,
        ),
    );
  const secrets =
    ".env was not copied, since students' code could read it. If the tests need it, copy it without its secrets.";
  return [
    ...outside,
    ...oversized.map(
      (path) => `${path} was not copied, since it is larger than ${inMegabytes(COURSE_LIMITS.fileBytes)}.`,
    ),
    ...(existsSync(join(folder, '.env')) ? [secrets] : []),
  ];
}

/** Drops the questions that cannot be prepared, and gives a notice for each of them and for each warning. */
async function tryQuestions(
  engine: LocalEngine,
  target: Target,
  { files, settings, specs }: { files: Map<string, Buffer>; settings: JsonObject; specs: Specs },
): Promise<string[]> {
  const assignment = await parseAssignment({
    ...target,
    questions: new Map(
      [...specs, ['assignment', settings] as const].map(([id, spec]) => [
        `${id}.json`,
        { kind: 'text', text: specText(spec) },
      ]),
    ),
    reference: new Map([...files].map(([path, bytes]) => [path, { ...decodeText(bytes), bytes }])),
  });
  // Each attempt starts the runner, so a failing question is found by halving.
  const attempt = async (questions: string[]): Promise<string[]> => {
    try {
      return (await engine.prepare(assignment, { questions })).warnings.map(describeProblem);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [id = '', ...others] = questions;
      const half = Math.ceil(questions.length / 2);
      if (others.length > 0)
        return [...(await attempt(questions.slice(0, half))), ...(await attempt(questions.slice(half)))];
      specs.delete(id);
      return [`${id} has no question. ${error.problems.slice(0, 1).map(describeProblem).join()}`];
    }
  };
  return [...new Set(await attempt([...specs.keys()]))];
}

export async function forRealRunner(
  engine: LocalEngine,
  target: Target,
  {
    project,
    copy,
    settings: own,
    drafts,
  }: { project: Project; copy: ReferenceCopy; settings: JsonObject; drafts: Draft[] },
): Promise<DraftedAssignment> {
  const idFor = idGiver();
  const specs = new Map(
    drafts.map(({ title, fields, tests }) => [idFor(title), { ...fields, tests: tests.map(({ test }) => test) }]),
  );
  const files = new Map([['package.json', manifestFor(copy)], ...copy.contents]);
  if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > COURSE_LIMITS.folderBytes)
    refuse(
      project.folder,
      `This holds more than ${inMegabytes(COURSE_LIMITS.folderBytes)}. Move out what the tests do not need.`,
    );
  const settings = { ...newSettings(), ...own };
  const needed = neededPackages(copy);
  // Marking looks for packages from the course's folder upwards, so the project's folder can stand in for it.
  const courseDir = [project.home, target.courseDir].find((folder) => hasPackages(folder, needed));
  const tried =
    courseDir === undefined
      ? ['The suites were not run on the solution, since their packages are not installed.']
      : await tryQuestions(engine, { ...target, courseDir }, { files, settings, specs });
  return {
    reference: Object.fromEntries(files),
    settings,
    specs,
    runner: copy.runner,
    install: installCommand(target, project, needed),
    notices: [...uncopiedFiles(project), ...tried],
  };
}
