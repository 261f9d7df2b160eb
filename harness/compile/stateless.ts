// Recognises a file that cannot keep state between calls. Such a file skips the search for leaked state.
// In doubt the answer is no, since that costs only time.
import { ts } from 'ts-morph';
import { freeIdentifiers, isTypeOnly } from './free-names.js';
import { hasModifier, isAccess, isFunctionOrClass, nodesIn, outermost, unwrap, writeTarget } from './syntax.js';

/** These names give access to something that outlives a call. */
const LASTING =
  /^(globalThis|global|process|module|exports|require|eval|Function|Reflect|RegExp|constructor|prototype|__proto__|getPrototypeOf|arguments|callee|caller)$/;

function isPlainConstant(value: ts.Expression): boolean {
  return ts.isNumericLiteral(value) || ts.isStringLiteralLike(value);
}

function declaresNoState(statement: ts.Statement): boolean {
  if (ts.isVariableStatement(statement)) {
    const { flags, declarations } = statement.declarationList;
    const isFixed = ({ initializer: value }: ts.VariableDeclaration): boolean =>
      value !== undefined && (ts.isArrowFunction(unwrap(value)) || isPlainConstant(value));
    return (flags & ts.NodeFlags.Const) !== 0 && declarations.every(isFixed);
  }
  if (ts.isExpressionStatement(statement)) return ts.isCallExpression(statement.expression);
  const kinds = [ts.isFunctionDeclaration, ts.isClassDeclaration, ts.isImportDeclaration, ts.isExportDeclaration];
  return isTypeOnly(statement) || kinds.some((isKind) => isKind(statement));
}

/** Whether a name, or a member of it, is given a value. An array or object around it may be a pattern that does so. */
function isWritten(node: ts.Node): boolean {
  const whole = outermost(node);
  const { parent } = whole;
  if (isAccess(parent)) return parent.expression === whole && isWritten(parent);
  if (writeTarget(parent) === whole) return true;
  const isInPattern = ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
  return (isInPattern || ts.isSpreadElement(parent) || ts.isObjectLiteralElement(parent)) && isWritten(parent);
}

/** A function or class that is only called cannot be given a property such as `cache`. */
function isOnlyCalled(identifier: ts.Identifier): boolean {
  const { parent } = identifier;
  if (ts.isCallOrNewExpression(parent)) return parent.expression === identifier;
  // `f<T>` is a value, though TypeScript counts it among the nodes of types.
  return (ts.isTypeNode(parent) && !ts.isExpressionWithTypeArguments(parent)) || ts.isExportSpecifier(parent);
}

function isPrinting(identifier: ts.Identifier): boolean {
  const call = identifier.parent.parent?.parent;
  return (
    call !== undefined &&
    ts.isCallExpression(call) &&
    call.expression === identifier.parent.parent &&
    call.expression.getText() === 'process.stdout.write'
  );
}

function usesLastingObject(node: ts.Node): boolean {
  if (node.kind === ts.SyntaxKind.ThisKeyword) {
    const owner = ts.findAncestor(node, (one) => ts.isFunctionLike(one) && !ts.isArrowFunction(one));
    return !owner || !ts.isClassLike(owner.parent);
  }
  if (ts.isIdentifier(node)) return LASTING.test(node.text) && !isPrinting(node);
  return (
    ts.isDecorator(node) ||
    ts.isMetaProperty(node) ||
    ts.isClassStaticBlockDeclaration(node) ||
    hasModifier(node, ts.SyntaxKind.StaticKeyword)
  );
}

/** The names of the file's functions, classes and imports. */
function objectNames(tree: ts.SourceFile): Set<string> {
  const statements = tree.statements.filter((one) => !isTypeOnly(one) && !ts.isExpressionStatement(one));
  const nodes = statements.flatMap((statement) => nodesIn(statement, (node) => !isFunctionOrClass(node)));
  const names = nodes.flatMap((node) => {
    const { name } = node as ts.NamedDeclaration;
    const isConstant = ts.isVariableDeclaration(node) && node.initializer && isPlainConstant(node.initializer);
    return name && ts.isIdentifier(name) && !isConstant ? name.text : [];
  });
  return new Set(names);
}

export function isStateless(tree: ts.SourceFile): boolean {
  if (!tree.statements.every(declaresNoState)) return false;
  if (nodesIn(tree).some(usesLastingObject)) return false;
  const objects = objectNames(tree);
  const isHarmless = (use: ts.Identifier): boolean => (objects.has(use.text) ? isOnlyCalled(use) : !isWritten(use));
  return tree.statements.flatMap(freeIdentifiers).every(isHarmless);
}
