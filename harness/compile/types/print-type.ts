import { ts } from 'ts-morph';
import { cutText } from '../../model/show.js';
import { isUnresolved } from './type-digest.js';

const LONGEST = 1_500;
const MOST_LEVELS = 12;

/** The last three parameters are those with which an editor expands a type. The public declarations leave them out. */
type BuildNode = (
  type: ts.Type,
  enclosing: undefined,
  flags: ts.NodeBuilderFlags,
  internalFlags: undefined,
  tracker: undefined,
  longest: number,
  levels: number,
  out: object,
) => ts.TypeNode | undefined;

const printer = ts.createPrinter({ removeComments: true });
const NO_FILE = ts.createSourceFile('type.ts', '', ts.ScriptTarget.ESNext);

/** A type as the compiler prints it, with aliases and interfaces written out. Those of the library keep their names. */
export function printType(checker: ts.TypeChecker, type: ts.Type): string {
  if (isUnresolved(type)) return 'any';
  const build = checker.typeToTypeNode as BuildNode;
  const flags = ts.NodeBuilderFlags.IgnoreErrors | ts.NodeBuilderFlags.UseAliasDefinedOutsideCurrentScope;
  const node = build(type, undefined, flags, undefined, undefined, LONGEST, MOST_LEVELS, {});
  const text = node ? printer.printNode(ts.EmitHint.Unspecified, node, NO_FILE) : checker.typeToString(type);
  return cutText(text.replace(/\n\s*/g, ' '), 2 * LONGEST);
}
