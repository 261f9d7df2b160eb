// Reads the import aliases of the project that holds a solution.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { decodeBytes } from '../../files/decode-text.js';
import type { Json } from '../../model/value.js';

/** `paths` of a tsconfig.json, with absolute targets. */
export type PathAliases = [pattern: string, targets: string[]][];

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
export function aliasesAround(folder: string): PathAliases {
  const file = ['tsconfig.json', 'jsconfig.json'].map((name) => join(folder, name)).find((path) => existsSync(path));
  if (file) return aliasesIn(file, 0);
  return dirname(folder) === folder ? [] : aliasesAround(dirname(folder));
}

export function aliasTargets([pattern, targets]: PathAliases[number], specifier: string): string[] {
  const [before = '', after] = pattern.split('*');
  if (after === undefined) return pattern === specifier ? targets : [];
  if (!specifier.startsWith(before) || !specifier.endsWith(after)) return [];
  return targets.map((target) =>
    target.replace('*', () => specifier.slice(before.length, specifier.length - after.length)),
  );
}

export function asPaths(aliases: PathAliases, root: string): Json {
  return Object.fromEntries(
    aliases.map(([pattern, targets]) => [
      pattern,
      targets.map((target) => `./${relative(root, target).replaceAll('\\', '/')}`),
    ]),
  );
}
