import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { possibleImports } from '../../model/imports.js';
import type { SourceFile } from '../../model/submission.js';

const RELATIVE = /^\.\.?(\/|$)/;

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json', '.d.ts'];

export function relativeImports(file: SourceFile): string[] {
  return possibleImports(file).filter((specifier) => RELATIVE.test(specifier));
}

/** The imports that name a package or an alias. */
export function bareImports(file: SourceFile): string[] {
  return possibleImports(file).filter((specifier) => !RELATIVE.test(specifier) && !isBuiltin(specifier));
}

/** Where an import points, from the submission's root. It starts with `..` where that is outside. */
export function importTarget(importer: string, specifier: string): string {
  return posix.join(posix.dirname(importer), specifier.normalize('NFC'));
}

/** The paths that an import may mean, likeliest first. */
export function pathsFor(target: string): string[] {
  const bases = [target, posix.join(target, 'index')];
  const completed = bases.flatMap((base) => EXTENSIONS.map((extension) => base + extension));
  return [target, target.replace(/\.([cm]?)js(x?)$/, '.$1ts$2'), ...completed];
}

/** How `importer` imports `path`, with the same kind of extension as its old specifier. */
export function specifierFor(importer: string, path: string, old: string): string {
  const relative = posix.relative(`/${posix.dirname(importer)}`, `/${path}`);
  const specifier = relative.startsWith('../') ? relative : `./${relative}`;
  return specifier.replace(/\.ts$/, /\.[jt]s$/.exec(old)?.[0] ?? '');
}
