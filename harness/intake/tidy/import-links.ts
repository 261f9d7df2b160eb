import { posix } from 'node:path';
import { replaceImports } from '../../model/imports.js';
import { groupBy } from '../../model/group-by.js';
import { isCodeFile } from '../../model/submission.js';
import { isSourceFile } from '../file-kinds.js';
import { nameKey, nameKeysOf, withoutExtension } from '../file-names.js';
import { importTarget, pathsFor, relativeImports, specifierFor } from './imports.js';
import type { StudentFile } from './read-sources.js';

/** One relative import. It is resolved before files move, so that it can be rewritten afterwards. */
export interface ImportLink {
  importer: StudentFile;
  specifier: string;
  /** Absent for a file that the student did not hand in, such as a support file. */
  imported?: StudentFile;
  /** Whether it pointed outside the submission as that was handed in. */
  wasOutside: boolean;
}

function resolver(sources: StudentFile[]): (importer: StudentFile, specifier: string) => StudentFile | undefined {
  const byPath = new Map(sources.map((source) => [source.path, source]));
  return (importer, specifier) => {
    const paths = pathsFor(importTarget(importer.path, specifier));
    return paths.map((path) => byPath.get(path)).find(Boolean);
  };
}

const isOutside = (importer: StudentFile, specifier: string): boolean =>
  importTarget(importer.path, specifier).startsWith('../');

export function findLinks(sources: StudentFile[]): ImportLink[] {
  const resolve = resolver(sources);
  return sources.flatMap((importer) =>
    relativeImports(importer).map((specifier) => ({
      importer,
      specifier,
      imported: resolve(importer, specifier),
      wasOutside: isOutside(importer, specifier),
    })),
  );
}

/**
 * Finds the files that imports name only roughly: in another letter case, without a copy's number, or in a folder that
 * the upload flattened. Such a file moves to where it is imported, unless it is `settled`.
 */
export function resolveInexactImports(links: ImportLink[], sources: StudentFile[], settled: Set<StudentFile>): void {
  const resolve = resolver(sources);
  const isFlat = sources.every(({ from }) => !from.includes('/'));
  const keyed = sources.flatMap((source) => [...new Set(nameKeysOf(source.from))].map((key) => ({ key, source })));
  const byKey = groupBy(keyed, ({ key }) => key);
  const open = groupBy(
    links.filter(({ imported }) => !imported),
    ({ importer }) => importer,
  );
  // A file's own imports make sense only once it is in its place. A Set's loop also visits what is added meanwhile.
  const follow = (queue: Set<StudentFile>): void => {
    for (const importer of queue) {
      for (const link of open.get(importer) ?? []) {
        link.imported ??= resolve(importer, link.specifier) ?? claim(link);
        if (link.imported) queue.add(link.imported);
      }
    }
  };

  function claim({ importer, specifier }: ImportLink): StudentFile | undefined {
    if (isOutside(importer, specifier)) return undefined;
    const target = importTarget(importer.path, specifier);
    const wanted = isSourceFile(target) ? target : `${target}.ts`;
    const isThere = ({ path }: StudentFile): boolean =>
      posix.dirname(path).toLowerCase() === posix.dirname(wanted).toLowerCase();
    const [source, ...more] = (byKey.get(nameKey(wanted)) ?? [])
      .map((found) => found.source)
      .filter((found) => found !== importer && isCodeFile(found.path) === isCodeFile(wanted))
      .filter((found) => isThere(found) || (isFlat && !settled.has(found)));
    if (!source || more.length > 0) return undefined;
    if (!settled.has(source)) source.path = withoutExtension(wanted) + posix.extname(source.path);
    settled.add(source);
    return source;
  }

  follow(new Set(settled));
  follow(new Set(sources));
}

/** Rewrites the imports that the moves broke, and says which. Every line keeps its number. */
export function rewriteImports(links: ImportLink[], sources: StudentFile[]): string[] {
  const resolve = resolver(sources);
  const mended = ({ importer, specifier, imported, wasOutside }: ImportLink): string => {
    if (imported)
      return resolve(importer, specifier) === imported
        ? specifier
        : specifierFor(importer.path, imported.path, specifier);
    if (wasOutside || !isOutside(importer, specifier)) return specifier;
    // The importer left a folder such as src/, and the support files lie at the root.
    return specifierFor(importer.path, importTarget(importer.path, specifier), specifier);
  };
  return [...groupBy(links, ({ importer }) => importer)].flatMap(([importer, own]) => {
    const changes = own.map((link) => [link.specifier, mended(link)] as const).filter(([old, now]) => old !== now);
    if (changes.length > 0) importer.text = replaceImports(importer.text, new Map(changes));
    return changes.map(([old, now]) => `"${old}" as "${now}" in ${importer.path}`);
  });
}
