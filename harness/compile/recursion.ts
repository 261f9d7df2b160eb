import { ts } from 'ts-morph';
import { isReference } from './free-names.js';
import { isAssignment, memberName, outermost, unwrap } from './syntax.js';

/** The functions that an expression gives: itself, or those that it wraps, as `memoise((n) => …)` does. */
function functionsIn(expression: ts.Expression | undefined): ts.Node[] {
  const value = expression && unwrap(expression);
  if (!value) return [];
  if (ts.isCallExpression(value)) return value.arguments.map(unwrap).filter(ts.isFunctionLike);
  return ts.isFunctionLike(value) ? [value] : [];
}

/** The code that runs when what a declaration stands for is called. */
function functionsOf(declaration: ts.Node): ts.Node[] {
  if (ts.isSourceFile(declaration)) return [];
  if (ts.isFunctionLike(declaration)) return 'body' in declaration && declaration.body ? [declaration] : [];
  if (ts.isClassLike(declaration)) return declaration.members.filter(ts.isConstructorDeclaration);
  if (isAssignment(declaration)) return functionsIn(declaration.right);
  if (isAssignment(declaration.parent)) return functionsIn(declaration.parent.right);
  return functionsIn((declaration as Partial<ts.VariableDeclaration>).initializer);
}

/** The name under which a node gives an object a member. */
function memberDefinedBy(node: ts.Node): string | undefined {
  if (isAssignment(node)) return ts.isPropertyAccessExpression(node.left) ? node.left.name.text : undefined;
  return ts.isClassElement(node) || ts.isObjectLiteralElement(node) ? memberName(node.name) : undefined;
}

function isCalledOrPassed(node: ts.Node): boolean {
  const { parent } = outermost(node);
  if (ts.isPropertyAccessExpression(parent)) return /^(call|apply|bind)$/.test(parent.name.text);
  return ts.isCallOrNewExpression(parent);
}

/** As in `f(f, n - 1)`, by which a function with no name calls itself. */
function isGivenItself(node: ts.Identifier): boolean {
  const { parent } = node;
  const isSame = (other: ts.Node): boolean => ts.isIdentifier(other) && other.text === node.text;
  return ts.isCallExpression(parent) && parent.expression === node && parent.arguments.some(isSame);
}

const callerOf = (node: ts.Node): ts.Node | undefined => ts.findAncestor(node.parent, ts.isFunctionLike);

const mayOverride = ({ parent }: ts.Node): boolean => ts.isClassLike(parent) && parent.heritageClauses !== undefined;

/** Gives the functions that reading a name or a member may run. */
function targetFinder(nodes: ts.Node[], checker: ts.TypeChecker, guesses: boolean): (node: ts.Node) => ts.Node[] {
  const members = guesses ? nodes.filter((node) => memberDefinedBy(node) !== undefined) : [];
  const assignments = nodes.filter(isAssignment).filter(({ right }) => functionsIn(right).length > 0);

  const declarationsOf = (node: ts.Node): ts.Node[] => {
    const found = checker.getSymbolAtLocation(node);
    if (!found) return [];
    const symbol = found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
    const assigned = assignments.filter(({ left }) => checker.getSymbolAtLocation(left) === found);
    return [...(symbol.declarations ?? []), ...assigned];
  };

  const memberCandidates = (node: ts.PropertyAccessExpression): ts.Node[] => {
    const declared = declarationsOf(node);
    const isBuiltIn = declared.some((declaration) => declaration.getSourceFile().isDeclarationFile);
    if (isBuiltIn || node.expression.kind === ts.SyntaxKind.SuperKeyword) return declared;
    const namesakes = members.filter((member) => memberDefinedBy(member) === node.name.text);
    const isKnown = declared.flatMap(functionsOf).length > 0;
    return [...declared, ...(isKnown ? namesakes.filter(mayOverride) : namesakes)];
  };

  return (node) => {
    const itself = (): ts.Node[] => [callerOf(node) ?? []].flat();
    if (ts.isPropertyAccessExpression(node)) {
      if (node.name.text === 'callee' && node.expression.getText() === 'arguments') return itself();
      const candidates = memberCandidates(node);
      return (isCalledOrPassed(node) ? candidates : candidates.filter(ts.isGetAccessor)).flatMap(functionsOf);
    }
    if (!ts.isIdentifier(node) || !isReference(node) || !isCalledOrPassed(node)) return [];
    return guesses && isGivenItself(node) ? itself() : declarationsOf(node).flatMap(functionsOf);
  };
}

/**
 * A place where a function calls, or hands on, one that leads back to itself.
 * With `guesses`, a call counts wherever the types cannot rule it out.
 */
export function findRecursion(
  nodes: ts.Node[],
  checker: ts.TypeChecker,
  { guesses }: { guesses: boolean },
): ts.Node | undefined {
  const targetsOf = targetFinder(nodes, checker, guesses);
  const calls = new Map<ts.Node, { at: ts.Node; target: ts.Node }[]>();
  const addCall = (at: ts.Node, target: ts.Node): void => {
    const caller = callerOf(at);
    if (caller) calls.set(caller, [...(calls.get(caller) ?? []), { at, target }]);
  };
  for (const node of nodes) {
    // A callback runs on behalf of the function that passes it, and so may one that is returned.
    if (ts.isFunctionLike(node) && (guesses || ts.isCallExpression(outermost(node).parent))) addCall(node, node);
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
