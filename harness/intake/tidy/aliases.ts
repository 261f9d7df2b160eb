// A student's own import aliases: `paths` and `baseUrl` in tsconfig.json, and `imports` in package.json.
import { posix } from 'node:path';
import { replaceImports } from '../../model/imports.js';
import { aliasTargets } from '../../model/resolve-import.js';
import type { FoundFile } from '../collect/find-files.js';
import { bareImports, pathsFor, specifierFor } from './imports.js';
import { listOf } from '../notes.js';
import { fieldsOf, tryText } from '../collect/entry.js';
import type { StudentFile } from './read-sources.js';

const MOST_SETTINGS_FILES = 20;

/** The paths that a bare import may mean in a file, from the submission's root and likeliest first. */
export type AliasResolver = (importer: string, specifier: string) => string[];

interface AliasSettings {
  path: string;
  extends: string[];
  baseUrl?: string;
  paths?: Record<string, string[]>;
}

export const isSettingsFile = (path: string): boolean => /(^|\/)([jt]sconfig([.-][^/]+)?|package)\.json$/i.test(path);

/** The strings in a value: itself, its items, or the targets of a package's conditions. */
const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(fieldsOf(value)).flatMap(stringsIn);

/** Whatever cannot be read counts as absent. The import then fails when it is used, with a message of its own. */
async function readSettings({ path, file }: Pick<FoundFile, 'path' | 'file'>): Promise<AliasSettings | undefined> {
  const { parse } = await import('jsonc-parser');
  const text = await tryText(file);
  try {
    const json = fieldsOf(parse(text, [], { allowTrailingComma: true }));
    const { baseUrl, paths = json.imports } = fieldsOf(json.compilerOptions);
    const targets = Object.entries(fieldsOf(paths)).map(([alias, places]) => [alias, stringsIn(places)] as const);
    const fromRoot = (relative: string): string => posix.join(posix.dirname(path), relative.replaceAll('\\', '/'));
    return {
      path,
      extends: stringsIn(json.extends).map(fromRoot),
      baseUrl: typeof baseUrl === 'string' ? fromRoot(baseUrl) : undefined,
      paths: paths === undefined ? undefined : Object.fromEntries(targets),
    };
  } catch (error) {
    // The parser runs out of stack on JSON that is nested very deeply.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A settings file followed by those that it extends, so that the first one with an option decides it. */
function withBases(settings: AliasSettings, all: AliasSettings[]): AliasSettings[] {
  const chain = new Set([settings]);
  for (const { extends: bases } of chain) {
    for (const base of bases.toReversed()) {
      const found = all.find(({ path }) => path === base || path === `${base}.json`);
      if (found) chain.add(found);
    }
  }
  return [...chain];
}

export async function readAliases(files: Pick<FoundFile, 'path' | 'file'>[]): Promise<AliasResolver> {
  const depth = ({ path }: { path: string }): number => path.split('/').length;
  const settingsFiles = files.filter(({ path }) => isSettingsFile(path)).sort((a, b) => depth(a) - depth(b));
  const all = (await Promise.all(settingsFiles.slice(0, MOST_SETTINGS_FILES).map(readSettings))).filter((one) => !!one);
  const nearestFirst = all.toSorted((a, b) => depth(b) - depth(a) || a.path.length - b.path.length);
  return (importer, specifier) =>
    nearestFirst
      .filter(({ path }) => importer.startsWith(path.replace(/[^/]*$/, '')))
      .flatMap((settings) => {
        const chain = withBases(settings, all);
        const baseUrl = chain.find((one) => one.baseUrl !== undefined)?.baseUrl;
        const { paths, path = '' } = chain.find((one) => one.paths) ?? {};
        const targets = aliasTargets(specifier, { paths, baseUrl: baseUrl ?? posix.dirname(path) });
        // The last target is the specifier itself under the base, which counts only where `baseUrl` is set.
        return baseUrl === undefined ? targets.slice(0, -1) : targets;
      })
      .flatMap(pathsFor);
}

/** Rewrites each import that an alias leads to one of the student's files as a relative import, and gives a note. */
export async function resolveAliases(sources: StudentFile[], found: FoundFile[]): Promise<string[]> {
  if (!found.some(({ path }) => isSettingsFile(path))) return [];
  const importers = sources.filter((source) => bareImports(source).length > 0);
  if (importers.length === 0) return [];
  const aliases = await readAliases(found);
  const paths = new Map(sources.map(({ path }) => [path.toLowerCase(), path]));
  const mended = importers.flatMap((importer) => {
    const changes = bareImports(importer).flatMap((specifier) => {
      const targets = aliases(importer.path, specifier).flatMap((path) => paths.get(path.toLowerCase()) ?? []);
      const target = targets.find((path) => path !== importer.path);
      return target === undefined ? [] : [[specifier, specifierFor(importer.path, target, specifier)] as const];
    });
    importer.text = replaceImports(importer.text, new Map(changes));
    return changes.map(([old, now]) => `"${old}" as "${now}" in ${importer.path}`);
  });
  return mended.length > 0 ? [`Followed your aliases, and read the import ${listOf(mended)}.`] : [];
}
