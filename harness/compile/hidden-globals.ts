// The compiler adds code that uses globals such as `Object`. A file's own top-level name must not hide them from it.
import type { ts } from 'ts-morph';
import { declaredNames, hoistedNames } from './free-names.js';

const USED_BY_COMPILER = ['Object', 'Symbol', 'Promise', 'Reflect', 'Error', 'TypeError', 'SuppressedError'];

export interface Protected {
  /** The text to compile, in which each of the file's own uses of such a name is tagged. */
  text: string;
  /** Removes the tags from the compiled code, and reads each use that has no tag from `globalThis`. */
  restore(code: string): string;
}

/** `hooks` is a name that the file does not use. */
export function protectGlobals(tree: ts.SourceFile, text: string, hooks: string): Protected {
  const declared = tree.statements.flatMap((statement) => [...declaredNames(statement), ...hoistedNames(statement)]);
  const hidden = USED_BY_COMPILER.filter((name) => declared.includes(name));
  if (hidden.length === 0) return { text, restore: (code) => code };
  const names = `\\b(${hidden.join('|')})\\b`;
  const tag = `${hooks}own`;
  // A name after a quote starts one of the compiler's messages.
  const untagged = new RegExp(`(?<!")${names}(?!\\${tag})`, 'g');
  return {
    text: text.replace(new RegExp(names, 'g'), (name) => name + tag),
    restore: (code) => code.replace(untagged, 'globalThis.$1').replaceAll(tag, ''),
  };
}
