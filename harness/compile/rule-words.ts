// Finds the words of a question's `rules` that no code could match.
import { ts } from 'ts-morph';
import { nearest } from '../model/nearest.js';
import type { CompileSettings } from '../model/needs.js';
import type { SourceFile } from '../model/submission.js';
import { readCodebase } from './codebase.js';
import { CONSTRUCTS, partsOfRule } from './rules.js';
import { memberName, walk } from './syntax.js';
import { projectFor } from './type-check.js';

export interface UnknownWord {
  word: string;
  /** What was probably meant. */
  meant?: string;
}

/** The names that the reference, the support files, Node and the standard library declare. */
function declaredIn(program: ts.Program): Set<string> {
  const names = new Set<string>();
  for (const tree of program.getSourceFiles()) {
    walk(tree, (node) => {
      if (ts.isParameter(node) && tree.isDeclarationFile) return false;
      const name = memberName((node as ts.NamedDeclaration).name);
      return void (name !== undefined && names.add(name));
    });
  }
  return names;
}

export function reviewRuleWords(task: {
  files: SourceFile[];
  settings: CompileSettings;
  words: string[];
}): UnknownWord[] {
  const words = task.words.filter((word) => !CONSTRUCTS.has(word));
  if (words.length === 0) return [];
  const program = projectFor(readCodebase(task.files, task.settings)).getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const names = declaredIn(program);
  return words.flatMap((word): UnknownWord[] => {
    const { name, holder = '' } = partsOfRule(word);
    if (word === 'any') return [{ word, meant: 'any-type' }];
    if (!names.has(name)) return [{ word, meant: nearest(name, [...CONSTRUCTS.keys(), ...names]) }];
    // "Array.sort" matches only that very text, and `Array` has no `sort`.
    const global = checker.resolveName(holder, undefined, ts.SymbolFlags.Value, false);
    return global && !checker.getTypeOfSymbol(global).getProperty(name) ? [{ word, meant: name }] : [];
  });
}
