import { ts } from 'ts-morph';
import { type Change, changesOf } from './change.js';
import { calledName, isIdleJump } from './harmless.js';

function exportsSomething({ expression }: ts.ExpressionStatement): boolean {
  return ts.isBinaryExpression(expression) && /^(module\.)?exports\b/.test(expression.left.getText());
}

function canBeDropped(node: ts.Node): boolean {
  if (ts.isExpressionStatement(node))
    return !exportsSomething(node) && !['super', 'close'].includes(calledName(node.expression) ?? '');
  if (ts.isBreakStatement(node) || ts.isContinueStatement(node)) return !isIdleJump(node);
  // A function's last `return` is covered by its constant results.
  if (ts.isReturnStatement(node)) return !isIdleJump(node) && !ts.isFunctionLike(node.parent.parent);
  return ts.isThrowStatement(node);
}

export function statementChanges(node: ts.Node): Change[] {
  return changesOf(node, 'a step is left out', canBeDropped(node) ? ['{}'] : []);
}
