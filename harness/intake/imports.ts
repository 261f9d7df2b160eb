import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { isCodeFile, type SourceFile } from '../model/submission.js';

/** Imports are found without the compiler, which is slow to load. One in a comment is found too, and does no harm. */
const IMPORT = /(\b(?:from|import|require|mock)\s{0,20}\(?\s{0,20}['"`‘’“”])([^'"`‘’“”\n]{1,300})(?=['"`‘’“”])/g;
const RELATIVE = /^\.\.?(\/|$)/;

const EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs', '.json', '.d.ts'];

function importsOf({ path, text }: SourceFile): string[] {
  return isCodeFile(path) ? [...new Set(Array.from(text.matchAll(IMPORT), (found) => found[2] ?? ''))] : [];
}

export function relativeImports(file: SourceFile): string[] {
  return importsOf(file).filter((specifier) => RELATIVE.test(specifier));
}

/** The imports that name a package or an alias. */
export function bareImports(file: SourceFile): string[] {
  return importsOf(file).filter((specifier) => !RELATIVE.test(specifier) && !isBuiltin(specifier));
}

export function replaceImports(text: string, replacements: Map<string, string>): string {
  return text.replace(IMPORT, (_, start: string, old: string) => start + (replacements.get(old) ?? old));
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

/** How `importer` imports `path`, in the manner of the import that it had. */
export function specifierFor(importer: string, path: string, old: string): string {
  const relative = posix.relative(`/${posix.dirname(importer)}`, `/${path}`);
  const specifier = relative.startsWith('../') ? relative : `./${relative}`;
  return specifier.replace(/\.ts$/, /\.[jt]s$/.exec(old)?.[0] ?? '');
}
