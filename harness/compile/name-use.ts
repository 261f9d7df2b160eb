// Finds which name a node uses, and whether the student declared that name.
import { ts } from 'ts-morph';
import { isReference } from './free-names.js';
import { isAssignment, memberName, unwrap } from './syntax.js';

/** The code that a question's rules apply to, with its types. */
export interface ReachedCode {
  /** Every node, from the type checker's own copy of each file. The roots' nodes come first. */
  nodes: ts.Node[];
  program: ts.Program;
  checker: ts.TypeChecker;
  /** Whether a declaration is the student's own work, and not something that they were given. */
  isOwn(declaration: ts.Node): boolean;
}

export interface NameUse {
  name?: string;
  /** The object that a member is read from. */
  from?: ts.Node;
  symbol(): ts.Symbol | undefined;
}

function constantText(node: ts.Expression, checker: ts.TypeChecker): string | undefined {
  const inner = unwrap(node);
  if (ts.isBinaryExpression(inner) && inner.operatorToken.kind === ts.SyntaxKind.PlusToken) {
    const parts = [inner.left, inner.right].map((part) => constantText(part, checker));
    return parts.includes(undefined) ? undefined : parts.join('');
  }
  if (ts.isStringLiteralLike(inner)) return inner.text;
  const declaration = ts.isIdentifier(inner) ? checker.getSymbolAtLocation(inner)?.valueDeclaration : undefined;
  const start =
    declaration && ts.isVariableDeclaration(declaration) && declaration.end <= inner.pos
      ? declaration.initializer
      : undefined;
  return start && constantText(start, checker);
}

/** `x instanceof Function` only asks about a type, and makes no code from a string. */
function namesType({ parent, text }: ts.Identifier): boolean {
  const isTest = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  return ts.isTypeReferenceNode(parent) || (isTest && text === 'Function');
}

/** The symbol of a name. For an imported name, it is the symbol in the other file. */
export function symbolOf(node: ts.Node, checker: ts.TypeChecker): ts.Symbol | undefined {
  const found = ts.isShorthandPropertyAssignment(node.parent)
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
}

export function nameUse(node: ts.Node, checker: ts.TypeChecker): NameUse | undefined {
  const member = (name: string | undefined, from: ts.Node, typed: ts.Node = from): NameUse => ({
    name,
    from,
    symbol: () =>
      checker
        .getTypeAtLocation(typed)
        .getNonNullableType()
        .getProperty(name ?? ''),
  });
  if (ts.isPropertyAccessExpression(node)) return member(node.name.text, unwrap(node.expression));
  if (ts.isElementAccessExpression(node))
    return member(constantText(node.argumentExpression, checker), unwrap(node.expression));
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const { parent } = node;
    return member(memberName(node.propertyName ?? node.name), parent.parent.initializer ?? parent, parent);
  }
  if (ts.isImportSpecifier(node) && node.propertyName) return { name: node.propertyName.text, symbol: () => undefined };
  if (!ts.isIdentifier(node) || !isReference(node) || namesType(node)) return undefined;
  return { name: node.text, symbol: () => symbolOf(node, checker) };
}

/** The name under which a node gives an object a member. */
export function memberDefinedBy(node: ts.Node): string | undefined {
  if (isAssignment(node)) return ts.isPropertyAccessExpression(node.left) ? node.left.name.text : undefined;
  return ts.isClassElement(node) || ts.isObjectLiteralElement(node) ? memberName(node.name) : undefined;
}

/**
 * Whether a name is the student's own. A type may claim a method that is really a built-in one, and untyped code claims
 * nothing. In both cases the method is the student's only if their code defines one of that name.
 */
export function isOwnName(code: ReachedCode, node: ts.Node, { name, from, symbol }: NameUse): boolean {
  const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
  const isDefined = (): boolean => code.nodes.some((other) => memberDefinedBy(other) === name);
  const declarations = symbol()?.declarations ?? [];
  if (from && declarations.length === 0) return isDefined();
  return declarations.some(
    (declaration) =>
      code.isOwn(declaration) &&
      (!isCalled || !ts.isTypeElement(declaration) || ts.isAccessor(declaration) || isDefined()),
  );
}
