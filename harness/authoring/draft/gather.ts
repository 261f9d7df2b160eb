// Reads a solution, or a project with its suites, and every file that it imports.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { COURSE_LIMITS } from '../../course/limits.js';
import { isFolder, namesIn } from '../../course/read-folder.js';
import { decodeBytes, decodeText } from '../../files/decode-text.js';
import { fileErrorCause } from '../../files/read-given-file.js';
import { isForTestsOnly } from '../../kinds/project-files.js';
import { type Import, importsOf, packageOf } from '../../model/imports.js';
import { findFile, isRelative, patternTargets } from '../../model/resolve-import.js';
import { inMegabytes } from '../../model/show.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';
import { filesBelow, refuse, slashed } from './read-project.js';

/** `paths` of a tsconfig.json, with absolute targets. */
type PathAliases = [pattern: string, targets: string[]][];

interface Config {
  extends?: unknown;
  compilerOptions?: { baseUrl?: unknown; paths?: Record<string, unknown> };
}

const MOST_EXTENDED = 5;

function aliasesIn(file: string, depth: number): PathAliases {
  const config = (parse(decodeBytes(readFileSync(file))) ?? {}) as Config;
  const { baseUrl, paths = {} } = config.compilerOptions ?? {};
  const base = resolve(dirname(file), typeof baseUrl === 'string' ? baseUrl : '.');
  const listed = Object.entries(paths ?? {}).map(([pattern, targets]): PathAliases[number] => [
    pattern,
    [targets].flat().map((target) => resolve(base, String(target))),
  ]);
  const parent =
    typeof config.extends === 'string' ? resolve(dirname(file), config.extends.replace(/(\.json)?$/, '.json')) : '';
  const inherited = depth < MOST_EXTENDED && existsSync(parent) ? aliasesIn(parent, depth + 1) : [];
  return [...listed, ...(typeof baseUrl === 'string' ? ([['*', [join(base, '*')]]] as PathAliases) : []), ...inherited];
}

/** Reads the aliases of the nearest tsconfig.json or jsconfig.json. */
function aliasesAround(folder: string): PathAliases {
  const file = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find((path) => existsSync(path));
  if (file) return aliasesIn(file, 0);
  return dirname(folder) === folder ? [] : aliasesAround(dirname(folder));
}

function asPaths(aliases: PathAliases, root: string): Json {
  return Object.fromEntries(
    aliases.map(([pattern, targets]) => [
      pattern,
      targets.map((target) => `./${relative(root, target).replaceAll('\\', '/')}`),
    ]),
  );
}

/** The `paths` that hold in a folder, with targets that start from it. */
export function pathsIn(folder: string): Json {
  return asPaths(aliasesAround(folder), folder);
}

export interface Gathered {
  /** The folder that the paths start from. */
  root: string;
  files: SourceFile[];
  /** The suites, or else the files whose exports become questions. */
  entries: string[];
  /** What assignment.json needs for the imports to work. */
  settings: JsonObject;
}

/** The sandbox provides these packages itself. */
const PROVIDED = /^(vitest|@jest\/globals|prompt-sync|readline-sync)$/;
const NOT_SOLUTION = /\.(config|setup|d)\.\w+$/;

const withPlainExtension = (path: string): string => path.replace(/\.\w+$/, (extension) => extension.toLowerCase());

function readSource(file: string): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(file).size <= COURSE_LIMITS.fileBytes) bytes = readFileSync(file);
  } catch (error) {
    refuse(file, `This cannot be read: ${fileErrorCause(error)}. Name the solution's file, or its project's folder.`);
  }
  if (!bytes) refuse(file, `This is larger than ${inMegabytes(COURSE_LIMITS.fileBytes)}. Make it smaller.`);
  const decoded = decodeText(bytes);
  return decoded.kind === 'text' ? decoded.text : refuse(file, `This is ${decoded.what}. Only text files can be used.`);
}

function codeIn(project: string): string[] {
  const code = filesBelow(project).filter(
    (path) => isCodeFile(path) && !NOT_SOLUTION.test(path) && !isForTestsOnly(path),
  );
  if (code.length === 0)
    refuse(project, 'This folder holds no TypeScript or JavaScript. Name the one that holds the solution.');
  return code;
}

function fileAt(target: string): string | undefined {
  const [folder, name] = [dirname(target), basename(target)];
  const beside = isFolder(folder) ? namesIn(folder, '.').filter((other) => !isFolder(join(folder, other))) : [];
  const inside = isFolder(target) ? namesIn(folder, name).map((inner) => `${name}/${inner}`) : [];
  const found = findFile(name, [...beside, ...inside]) ?? beside.find((other) => other === `${name}.d.ts`);
  return found && join(folder, found);
}

function commonFolder(folder: string, files: string[]): string {
  const holdsAll = files.every((file) => relative(folder, file).split(sep)[0] !== '..');
  return holdsAll ? folder : commonFolder(dirname(folder), files);
}

/** In a folder, it starts from the `suites`, or else from all the code. */
export function gather(from: string, suites?: string[]): Gathered {
  const start = resolve(from);
  const home = isFolder(start) ? start : dirname(start);
  const entries = home === start ? (suites ?? codeIn(start)).map((path) => join(start, path)) : [start];
  const texts = new Map(entries.map((file) => [file, readSource(file)]));
  if (!entries.map(withPlainExtension).every(isCodeFile))
    refuse(start, 'This is not a .ts or .js file. Name the solution, or its folder.');
  const aliases = aliasesAround(home);
  const [used, packages] = [new Set<PathAliases[number]>(), new Set<string>()];

  const follow = (file: string, { specifier, line, isTypeOnly }: Import): string | undefined => {
    if (isRelative(specifier)) {
      const found = fileAt(resolve(dirname(file), specifier));
      return (
        found ??
        (isTypeOnly ? undefined : refuse(file, `There is no file for the import "${specifier}". Mend it.`, line))
      );
    }
    if (isBuiltin(specifier) || PROVIDED.test(specifier)) return undefined;
    for (const alias of aliases) {
      const found = patternTargets(alias, specifier).map(fileAt).find(Boolean);
      if (found && used.add(alias)) return found;
    }
    if (isTypeOnly) return undefined;
    const advice = 'Add it to "paths" in tsconfig.json, or make it relative.';
    packages.add(packageOf(specifier) ?? refuse(file, `The import "${specifier}" leads nowhere. ${advice}`, line));
    return undefined;
  };
  for (const [file, text] of texts) {
    for (const found of importsOf({ path: withPlainExtension(file), text }).flatMap((one) => follow(file, one) ?? [])) {
      if (!texts.has(found)) texts.set(found, readSource(found));
    }
  }

  const root = commonFolder(home, [...texts.keys()]);
  const pathOf = (file: string): string => withPlainExtension(slashed(relative(root, file)));
  return {
    root,
    files: [...texts].map(([file, text]) => ({ path: pathOf(file), text })),
    entries: entries.map(pathOf),
    settings: {
      ...(used.size > 0 && { compilerOptions: { paths: asPaths([...used], root) } }),
      ...(packages.size > 0 && { packages: [...packages].sort() }),
    },
  };
}
