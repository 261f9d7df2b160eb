// Reads the folder that `new --from` names, with the package.json and configuration that hold for it.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { declaredRunner, dependenciesOf, manifestOf } from '../../course/guess-runner.js';
import { COURSE_LIMITS } from '../../course/limits.js';
import { isFolder, namesIn } from '../../course/read-folder.js';
import { decodeText } from '../../files/decode-text.js';
import { fileErrorCause } from '../../files/read-given-file.js';
import { InputError } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { jsonText } from '../write-files.js';

export interface Project {
  /** The folder that the paths start from. */
  folder: string;
  /** The way from there to the folder that was named: empty, or ending in `/`. */
  prefix: string;
  /** The folder of its package.json. For one exercise of a larger repository, this is above `folder`. */
  home: string;
  /** Every file by its path, with the configuration of `home`. */
  contents: Map<string, Buffer>;
  /** Those that are text. */
  texts: SourceFile[];
  /** The files that are too large to be read. */
  oversized: string[];
}

const BUILT_FOLDER = /^(dist|build|out|coverage)$/;
/** These are for people. No runner needs them, and a kit has a README of its own. */
const DOCUMENT = /^(readme|licen[cs]e|contributing|changelog|code_of_conduct)([-_]\w+)?(\.(md|txt))?$/i;
const SET_UP_FILE =
  /^(package(-lock)?\.json|[jt]sconfig.*\.json|(vite|vitest|jest|babel)\.(config|setup|workspace)\.\w+|\.(babelrc|mocharc|swcrc)(\.\w+)?|\.env\.test)$/;

export const slashed = (path: string): string => path.replaceAll(sep, '/');

export function refuse(file: string, message: string, line?: number): never {
  throw new InputError([{ place: { file: slashed(relative('.', file)) || '.', line }, message }]);
}

/** Whether a file tells npm, a compiler or a test runner how to treat the project. */
export const isSetUpFile = (path: string): boolean => SET_UP_FILE.test(path);

/** The paths of the files below a folder, without hidden files, installed packages and build output. */
export function filesBelow(folder: string): string[] {
  const entries = [{ path: folder, depth: 0 }];
  for (const { path, depth } of entries) {
    if (!isFolder(path) || depth >= COURSE_LIMITS.folderDepth) continue;
    const isPackage = depth === 0 || existsSync(join(path, 'package.json'));
    const names = namesIn(dirname(path), basename(path)).filter((name) => !(isPackage && BUILT_FOLDER.test(name)));
    entries.push(...names.map((name) => ({ path: join(path, name), depth: depth + 1 })));
    if (entries.length > COURSE_LIMITS.folderEntries) {
      const excess = `This holds more than ${COURSE_LIMITS.folderEntries} files and folders.`;
      refuse(folder, `${excess} Name the folder of one assignment.`);
    }
  }
  const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
  return entries.flatMap(({ path }) => (isFile(path) ? slashed(relative(folder, path)) : [])).sort();
}

/** Gives undefined for a file that is too large for a course. */
function readBytes(file: string): Buffer | undefined {
  try {
    return statSync(file).size <= COURSE_LIMITS.fileBytes ? readFileSync(file) : undefined;
  } catch (error) {
    return refuse(file, `This cannot be read: ${fileErrorCause(error)}. Mend it or remove it.`);
  }
}

export function textsOf(contents: Map<string, Buffer>): SourceFile[] {
  return [...contents].flatMap(([path, bytes]) => {
    const decoded = decodeText(bytes);
    return decoded.kind === 'text' ? { path, text: decoded.text } : [];
  });
}

export function readFiles(folder: string, paths: string[]): Map<string, Buffer> {
  const read = paths.map((path) => [path, readBytes(join(folder, path))] as const);
  return new Map(read.flatMap(([path, bytes]) => (bytes ? [[path, bytes]] : [])));
}

/** The folders at or above `folder` that have a package.json, nearest first. A course's is not a project's. */
function packageFoldersOf(folder: string): string[] {
  const above = dirname(folder) === folder ? [] : packageFoldersOf(dirname(folder));
  if (isFolder(join(folder, 'questions')) && isFolder(join(folder, 'reference'))) return [];
  return existsSync(join(folder, 'package.json')) ? [folder, ...above] : above;
}

const setUpFilesIn = (folder: string): Map<string, Buffer> =>
  readFiles(folder, readdirSync(folder).filter(isSetUpFile));

/** In a repository of several packages, the outer package.json often lists the runner and its plug-ins for all of them. */
function withOuterPackages(setUp: Map<string, Buffer>, outerFolders: string[]): Map<string, Buffer> {
  const [own, runner] = [manifestOf(textsOf(setUp)), declaredRunner(textsOf(setUp))];
  const outer = outerFolders.map((folder) => manifestOf(textsOf(setUpFilesIn(folder))));
  const lister = [own, ...outer].find((manifest) => dependenciesOf(manifest).includes(runner ?? ''));
  if (!lister || lister === own) return setUp;
  const devDependencies = { ...lister.dependencies, ...lister.devDependencies, ...own.devDependencies };
  return new Map([...setUp, ['package.json', Buffer.from(jsonText({ ...own, devDependencies }))]]);
}

/** `starter` may lie inside the project, and is no part of it. */
export function readProject(from: string, starter?: string): Project {
  const folder = resolve(from);
  const [nearest, ...outer] = packageFoldersOf(folder);
  const home = nearest && declaredRunner(textsOf(setUpFilesIn(nearest))) ? nearest : folder;
  const apart = starter === undefined ? undefined : `${slashed(relative(folder, starter))}/`;
  const paths = filesBelow(folder).filter((path) => !DOCUMENT.test(path) && !(apart && path.startsWith(apart)));
  const setUp = withOuterPackages(new Map([...setUpFilesIn(home), ...setUpFilesIn(folder)]), outer);
  const contents = new Map([...readFiles(folder, paths), ...setUp]);
  const oversized = paths.filter((path) => !contents.has(path));
  return { folder, prefix: '', home, contents, texts: textsOf(contents), oversized };
}
