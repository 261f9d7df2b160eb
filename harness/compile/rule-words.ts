// Finds the words of a question's `rules` that no code could match.
import { ts } from 'ts-morph';
import { nearest } from '../model/nearest.js';
import { readCodebase, type SourceTask } from './codebase.js';
import { CONSTRUCTS, partsOfRule } from './rules.js';
import { memberName, nodesIn } from './syntax.js';
import { programFor } from './type-check.js';

export interface UnknownWord {
  word: string;
  /** What was probably meant. */
  meant?: string;
}

/** The names that the reference, the support files, Node and the standard library declare. */
function declaredIn(program: ts.Program): Set<string> {
  const counts = (node: ts.Node): boolean => !ts.isParameter(node) || !node.getSourceFile().isDeclarationFile;
  const nodes = program.getSourceFiles().flatMap((tree) => nodesIn(tree, counts).filter(counts));
  return new Set(nodes.flatMap((node) => memberName((node as ts.NamedDeclaration).name) ?? []));
}

export function reviewRuleWords(task: SourceTask & { words: string[] }): UnknownWord[] {
  const words = task.words.filter((word) => !CONSTRUCTS.has(word));
  if (words.length === 0) return [];
  const program = programFor(readCodebase(task.files, task.settings));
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
