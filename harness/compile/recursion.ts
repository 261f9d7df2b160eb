import { ts } from 'ts-morph';
import { isReference } from './free-names.js';
import { changesOutside } from './mutation.js';
import { memberDefinedBy, type ReachedCode } from './name-use.js';
import { functionAround, hasBody, isAssignment, outermost, unwrap } from './syntax.js';

/**
 * The functions that an expression gives: itself, or those that it wraps, as `memoise((n) => …)` does. With a
 * `checker`, they may also be given by name, as in `memoise(slow)`.
 */
function functionsIn(expression: ts.Expression | undefined, checker?: ts.TypeChecker): ts.Node[] {
  const value = expression && unwrap(expression);
  if (!value) return [];
  if (ts.isCallExpression(value)) return value.arguments.flatMap((part) => functionsIn(part, checker));
  if (ts.isFunctionLike(value)) return [value];
  const named = ts.isIdentifier(value) ? (checker?.getSymbolAtLocation(value)?.declarations ?? []) : [];
  return named.flatMap((declaration) => functionsOf(declaration));
}

/** The functions that run when the value of a declaration is called. */
function functionsOf(declaration: ts.Node, checker?: ts.TypeChecker): ts.Node[] {
  if (ts.isSourceFile(declaration)) return [];
  if (ts.isFunctionLike(declaration)) return hasBody(declaration) ? [declaration] : [];
  if (ts.isClassLike(declaration)) return declaration.members.filter(ts.isConstructorDeclaration);
  if (isAssignment(declaration)) return functionsIn(declaration.right, checker);
  if (isAssignment(declaration.parent)) return functionsIn(declaration.parent.right, checker);
  return functionsIn((declaration as Partial<ts.VariableDeclaration>).initializer, checker);
}

function isCalledOrPassed(node: ts.Node): boolean {
  const { parent } = outermost(node);
  if (ts.isPropertyAccessExpression(parent)) return /^(call|apply|bind)$/.test(parent.name.text);
  return ts.isCallOrNewExpression(parent);
}

/** Whether a function is passed to itself, as in `f(f, n - 1)`. A function with no name can call itself that way. */
function isGivenItself(node: ts.Identifier): boolean {
  const { parent } = node;
  const isSame = (other: ts.Node): boolean => ts.isIdentifier(other) && other.text === node.text;
  return ts.isCallExpression(parent) && parent.expression === node && parent.arguments.some(isSame);
}

const mayOverride = ({ parent }: ts.Node): boolean => ts.isClassLike(parent) && parent.heritageClauses !== undefined;

/** Gives the functions that reading a name or a member may run. */
function targetFinder(nodes: ts.Node[], checker: ts.TypeChecker, guesses: boolean): (node: ts.Node) => ts.Node[] {
  const codeOf = (declaration: ts.Node): ts.Node[] => functionsOf(declaration, guesses ? checker : undefined);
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
    const isKnown = declared.flatMap(codeOf).length > 0;
    return [...declared, ...(isKnown ? namesakes.filter(mayOverride) : namesakes)];
  };

  return (node) => {
    const itself = (): ts.Node[] => [functionAround(node) ?? []].flat();
    if (ts.isPropertyAccessExpression(node)) {
      if (node.name.text === 'callee' && node.expression.getText() === 'arguments') return itself();
      const candidates = memberCandidates(node);
      return (isCalledOrPassed(node) ? candidates : candidates.filter(ts.isGetAccessor)).flatMap(codeOf);
    }
    if (!ts.isIdentifier(node) || !isReference(node) || !isCalledOrPassed(node)) return [];
    return guesses && isGivenItself(node) ? itself() : declarationsOf(node).flatMap(codeOf);
  };
}

/** The call or `new` expression of which a node is the callee. */
export function callOf(node: ts.Node): ts.CallExpression | ts.NewExpression | undefined {
  const callee = outermost(node);
  return ts.isCallOrNewExpression(callee.parent) && callee.parent.expression === callee ? callee.parent : undefined;
}

function isResultDropped(call: ts.Node, { nodes }: ReachedCode): boolean {
  const { parent } = outermost(call);
  if (!ts.isVariableDeclaration(parent)) return ts.isExpressionStatement(parent) || ts.isVoidExpression(parent);
  const isUse = (node: ts.Node): boolean =>
    ts.isIdentifier(node) && isReference(node) && node.text === parent.name.getText();
  return ts.isIdentifier(parent.name) && !nodes.some(isUse);
}

/** Whether a function does nothing but work out its result: it changes nothing, throws nothing and calls only itself. */
function onlyComputes(code: ReachedCode, target: ts.Node, targetsOf: (node: ts.Node) => ts.Node[]): boolean {
  const hasEffect = (node: ts.Node): boolean =>
    ts.isThrowStatement(node) ||
    changesOutside(code, node, target) ||
    (ts.isCallOrNewExpression(node) && !targetsOf(unwrap(node.expression)).includes(target));
  return !code.nodes.some((node) => ts.findAncestor(node, (one) => one === target) && hasEffect(node));
}

/**
 * The places where a function calls, or hands on, one that has led to it. Every round of a recursion passes one of them.
 * Where recursion is `required`, a call counts wherever the types cannot rule it out, unless it can have no effect.
 */
export function findRecursion(code: ReachedCode, { required }: { required: boolean }): ts.Node[] {
  const { nodes, checker } = code;
  const targetsOf = targetFinder(nodes, checker, required);
  const calls = new Map<ts.Node, { at: ts.Node; target: ts.Node }[]>();
  const addCall = (at: ts.Node, target: ts.Node): void => {
    const caller = functionAround(at);
    if (caller) calls.set(caller, [...(calls.get(caller) ?? []), { at, target }]);
  };
  const [idle, useful] = [new Set<ts.Node>(), new Set<ts.Node>()];
  for (const node of nodes) {
    // A callback runs on behalf of the function that passes it, and so may one that is returned.
    const isPassed = ts.isFunctionLike(node) && ts.isCallExpression(outermost(node).parent);
    if (isPassed || (required && ts.isFunctionLike(node))) addCall(node, node);
    for (const target of targetsOf(node)) {
      const call = required ? callOf(node) : undefined;
      const isIdle = call && isResultDropped(call, code) && onlyComputes(code, target, targetsOf);
      if (functionAround(node) !== target) (isIdle ? idle : useful).add(target);
      if (!isIdle) addCall(node, target);
    }
  }

  const subject = nodes.find(ts.isFunctionLike);
  const isOnlyCalledIdly = (one: ts.Node): boolean => one !== subject && idle.has(one) && !useful.has(one);
  const found = new Set<ts.Node>();
  const visited = new Set<ts.Node>();
  const visit = (caller: ts.Node, path: ts.Node[]): void => {
    if (visited.has(caller) || isOnlyCalledIdly(caller)) return;
    visited.add(caller);
    for (const { at, target } of calls.get(caller) ?? []) {
      if (target === caller || path.includes(target)) found.add(at);
      else visit(target, [...path, caller]);
    }
  };
  for (const node of nodes.filter(ts.isFunctionLike)) visit(node, []);
  return [...found];
}
