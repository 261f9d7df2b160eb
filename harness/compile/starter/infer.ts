import { ts } from 'ts-morph';
import type { Codebase } from '../codebase.js';
import { walk } from '../syntax.js';
import { projectFor, projectPath } from '../type-check.js';
import { isTypeScript } from './declaration-stub.js';
import type { Infer } from './headers.js';

/** The same node in the type checker's own copy of the file. */
function checkerNodeOf(node: ts.Node, tree: ts.SourceFile): ts.Node | undefined {
  let twin: ts.Node | undefined;
  walk(tree, (other) => {
    if (other.pos === node.pos && other.end === node.end && other.kind === node.kind) twin = other;
    return other.pos <= node.pos && node.end <= other.end;
  });
  return twin;
}

/** With `widens`, a literal type such as `42` is written as `number`, so that it does not give a value away. */
export function inferFor(codebase: Codebase, widens: boolean): Infer {
  return (node) => {
    const path = node.getSourceFile().fileName;
    if (!isTypeScript(path)) return undefined;
    const program = projectFor(codebase).getProgram().compilerObject;
    const tree = program.getSourceFile(projectPath(path));
    const twin = tree && checkerNodeOf(node, tree);
    if (!twin) return undefined;
    const checker = program.getTypeChecker();
    const signature = ts.isFunctionLike(twin) ? checker.getSignatureFromDeclaration(twin) : undefined;
    const exact = signature?.getReturnType() ?? checker.getTypeAtLocation(twin);
    const type = widens ? checker.getBaseTypeOfLiteralType(exact) : exact;
    const flags = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType;
    const text = checker.typeToString(type, twin, flags);
    const givesAway =
      widens && type.getCallSignatures().length === 0 && /['\d]/.test(text.replace(/[\p{L}_$][\p{L}\d_$]*/gu, ''));
    return text.includes('import(') || givesAway ? undefined : text;
  };
}
