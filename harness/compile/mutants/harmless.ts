// Recognises edits that cannot change what code does, or that change only what no test compares. They are never made.
import { ts } from 'ts-morph';
import { loadedSpecifier, unwrap } from '../syntax.js';

const codeOf = (node: ts.Expression): string => unwrap(node).getText().replace(/\s/g, '');

export function calledName(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  return ts.isPropertyAccessExpression(node.expression) ? node.expression.name.text : node.expression.getText();
}

function isAssertionMessage(node: ts.Node): boolean {
  const call = node.parent;
  if (!ts.isCallExpression(call) || !/^(console\.)?assert\b/.test(call.expression.getText())) return false;
  return (
    call.arguments.indexOf(node as ts.Expression) > 0 &&
    (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) &&
    !/equal/i.test(call.expression.getText())
  );
}

/** Types, imports, the names of members and the wording of errors are never mutated. */
export function isOffLimits(node: ts.Node): boolean {
  const { parent } = node;
  return (
    (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node) ||
    ts.isEnumDeclaration(node) ||
    ts.isImportDeclaration(node) ||
    ts.isImportEqualsDeclaration(node) ||
    ts.isExportDeclaration(node) ||
    loadedSpecifier(node) !== undefined ||
    (ts.isExpressionStatement(node) && ts.isStringLiteral(node.expression)) ||
    (parent as ts.NamedDeclaration).name === node ||
    ts.isThrowStatement(parent) ||
    (ts.isNewExpression(node) && node.expression.getText().endsWith('Error')) ||
    isAssertionMessage(node)
  );
}

function onlyStatement(statement: ts.Statement): ts.Statement | undefined {
  if (!ts.isBlock(statement)) return statement;
  return statement.statements.length === 1 ? statement.statements[0] : undefined;
}

/** Whether a comparison picks one of its operands, as in `a < b ? a : b`. A tie then gives the same result either way. */
export function picksAnOperand(comparison: ts.BinaryExpression): boolean {
  const areOperands = (a: ts.Expression, b: ts.Expression): boolean =>
    [codeOf(a), codeOf(b)].sort().join() === [codeOf(comparison.left), codeOf(comparison.right)].sort().join();
  const { parent } = comparison;
  if (ts.isConditionalExpression(parent)) return areOperands(parent.whenTrue, parent.whenFalse);
  const then = ts.isIfStatement(parent) && !parent.elseStatement ? onlyStatement(parent.thenStatement) : undefined;
  if (!then || !ts.isExpressionStatement(then) || !ts.isBinaryExpression(then.expression)) return false;
  const { left, operatorToken, right } = then.expression;
  return operatorToken.kind === ts.SyntaxKind.EqualsToken && areOperands(left, right);
}

/** Whether an operand is neutral, as in `x * 1` or `x + 0`. The opposite operation then gives the same result. */
export function hasNeutralOperand({ operatorToken, right }: ts.BinaryExpression): boolean {
  return codeOf(right) === (/^[+-]/.test(operatorToken.getText()) ? '0' : '1');
}

/** Only the sign of what a sort's comparator returns has an effect. */
export function isComparatorResult(literal: ts.Node): boolean {
  const value = ts.isPrefixUnaryExpression(literal.parent) ? literal.parent : literal;
  const isResult = ts.isReturnStatement(value.parent) || ts.isConditionalExpression(value.parent);
  const user = ts.findAncestor(literal, ts.isFunctionLike)?.parent;
  return isResult && user !== undefined && ['sort', 'toSorted'].includes(calledName(user) ?? '');
}

/** Whether a jump has no effect: the last `break` of a switch, or a bare `return` or `continue` that ends its body. */
export function isRedundantJump(statement: ts.Statement): boolean {
  const holder =
    ts.isBlock(statement.parent) && ts.isCaseOrDefaultClause(statement.parent.parent)
      ? statement.parent.parent
      : statement.parent;
  if (ts.isCaseOrDefaultClause(holder))
    return ts.isBreakStatement(statement) && holder.parent.clauses.at(-1) === holder;
  if (!ts.isBlock(holder) || holder.statements.at(-1) !== statement) return false;
  if (ts.isContinueStatement(statement)) return ts.isIterationStatement(holder.parent, false);
  return ts.isReturnStatement(statement) && !statement.expression && ts.isFunctionLike(holder.parent);
}
