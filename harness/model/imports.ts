// Finds the imports in a file's text. It does not use the TypeScript compiler, which is slow to load.
import jsTokens from 'js-tokens';
import { findFile, isRelative, joinPath } from './resolve-import.js';
import { isCodeFile, type SourceFile } from './submission.js';

export interface Import {
  specifier: string;
  line: number;
  isTypeOnly: boolean;
}

/** The first group ends with the opening quote, and the second is the specifier. */
const IMPORT = /(\b(?:from|import|require|mock)\s{0,20}\(?\s{0,20}['"`‘’“”])([^'"`‘’“”\n]{1,300})(?=['"`‘’“”])/g;

/**
 * The specifier of everything that looks like an import or a mock, even in a comment or in curly quotes. This suits a
 * student's file that has not been repaired yet, and so may not be valid code.
 */
export function possibleImports({ path, text }: SourceFile): string[] {
  return isCodeFile(path) ? [...new Set(Array.from(text.matchAll(IMPORT), (found) => found[2] ?? ''))] : [];
}

/** The package that a specifier such as `lodash/fp` or `@scope/name` names. A path or an alias such as `@/x` names none. */
export function packageOf(specifier: string): string | undefined {
  return /^(@[\w.-]+\/)?\w[\w.-]*/.exec(specifier)?.[0];
}

export function replaceImports(text: string, replacements: Map<string, string>): string {
  return text.replace(IMPORT, (_, start: string, old: string) => start + (replacements.get(old) ?? old));
}

/** The real imports of a file of valid code, including those of types. */
export function importsOf({ path, text }: SourceFile): Import[] {
  let code = '';
  const stringStarts = new Set<number>();
  for (const { type, value } of jsTokens(isCodeFile(path) ? text : '')) {
    if (type === 'StringLiteral' || type === 'NoSubstitutionTemplate') stringStarts.add(code.length);
    code += type.endsWith('Comment') ? value.replace(/[^\n]+/g, ' ') : value;
  }
  return [...code.matchAll(IMPORT)].flatMap(({ index, 0: whole, 1: opening = '', 2: specifier = '' }) => {
    const [before, after] = [code.slice(0, index), code.slice(index + whole.length + 1)];
    const isOtherCall = /^(mock|from\s*\()/.test(opening) || (before.endsWith('.') && !before.endsWith('...'));
    if (isOtherCall || !stringStarts.has(index + opening.length - 1)) return [];
    const keyword = opening.startsWith('from') ? [...before.matchAll(/\b(?:im|ex)port\b( type\b)?/g)].at(-1) : null;
    const isTypeQuery = opening.startsWith('import(') && /^\)\.(?!then|catch|finally)/.test(after);
    const isTypeOnly = keyword?.[1] !== undefined || isTypeQuery || /\b(typeof|import type \w+ =) $/.test(before);
    return { specifier, line: before.slice(0, keyword?.index).split('\n').length, isTypeOnly };
  });
}

/** The paths in `start`, and those of the files that they import at run time, directly or not. */
export function withImportedFiles(start: string[], files: SourceFile[]): Set<string> {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const reached = new Set(start);
  for (const path of reached) {
    for (const { specifier, isTypeOnly } of importsOf({ path, text: texts.get(path) ?? '' })) {
      const imported = isRelative(specifier) && findFile(joinPath(path, '..', specifier), [...texts.keys()]);
      if (imported && !isTypeOnly) reached.add(imported);
    }
  }
  return reached;
}
