import { ts } from 'ts-morph';
import { isReference } from './free-names.js';
import { memberName, unwrap } from './syntax.js';

/** The function that a declaration stands for, if it is one or is set to one. */
function functionOf(declaration: ts.Node): ts.Node | undefined {
  if (ts.isFunctionLike(declaration)) return declaration;
  const assigned = ts.isBinaryExpression(declaration.parent) ? declaration.parent.right : undefined;
  const given = (declaration as Partial<ts.VariableDeclaration>).initializer ?? assigned;
  const value = given && unwrap(given);
  // A wrapped function, as in `const fib = memoise((n) => …)`.
  const inner =
    value && ts.isCallExpression(value) && declaration.parent.parent?.parent?.kind === ts.SyntaxKind.SourceFile;
  return inner ? value.arguments.find(ts.isFunctionLike) : value && ts.isFunctionLike(value) ? value : undefined;
}

/** A place where a function calls, or hands on, one that leads back to itself. */
export function findRecursion(
  nodes: ts.Node[],
  checker: ts.TypeChecker,
  { guessMethods }: { guessMethods: boolean },
): ts.Node | undefined {
  const methods = nodes.filter(ts.isMethodDeclaration);
  const targetsOf = (node: ts.Node): ts.Node[] => {
    const isMember = ts.isPropertyAccessExpression(node);
    if (!isMember && !(ts.isIdentifier(node) && isReference(node))) return [];
    if (
      !ts.isCallExpression(node.parent) &&
      !(ts.isPropertyAccessExpression(node.parent) && /^(call|apply|bind)$/.test(node.parent.name.text))
    ) {
      return [];
    }
    const found = checker.getSymbolAtLocation(node);
    const symbol = found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    if (symbol) return (symbol.declarations ?? []).flatMap((declaration) => functionOf(declaration) ?? []);
    return isMember && guessMethods ? methods.filter((method) => memberName(method.name) === node.name.text) : [];
  };

  const calls = new Map<ts.Node, { at: ts.Node; target: ts.Node }[]>();
  const addCall = (at: ts.Node, target: ts.Node): void => {
    const caller = ts.findAncestor(at.parent, ts.isFunctionLike);
    if (caller) calls.set(caller, [...(calls.get(caller) ?? []), { at, target }]);
  };
  for (const node of nodes) {
    // A callback runs on behalf of the function that passes it.
    if (ts.isFunctionLike(node) && ts.isCallExpression(node.parent)) addCall(node, node);
    for (const target of targetsOf(node)) addCall(node, target);
  }

  const leadsTo = (start: ts.Node, goal: ts.Node): boolean => {
    const seen = new Set([start]);
    for (const caller of seen) for (const { target } of calls.get(caller) ?? []) seen.add(target);
    return seen.has(goal);
  };
  const looping = [...calls].flatMap(([caller, made]) =>
    made.filter(({ at, target }) => at !== target && leadsTo(target, caller)),
  );
  return looping[0]?.at;
}
