import { ts } from 'ts-morph';
import { unwrap } from '../syntax.js';
import { type Change, changesOf } from './change.js';
import { hasNeutralOperand, picksAnOperand } from './harmless.js';

function swaps(...pairs: [string, string][]): Map<string, string> {
  return new Map(pairs.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]));
}

const BOUNDARIES = swaps(['<', '<='], ['>', '>=']);
const OPPOSITES = swaps(['<', '>='], ['>', '<='], ['===', '!=='], ['==', '!=']);
const LOGIC = swaps(['&&', '||']);
const ARITHMETIC = swaps(['+', '-'], ['*', '/'], ['+=', '-='], ['*=', '/='])
  .set('%', '/')
  .set('%=', '/=')
  .set('**', '*');
const METHODS = swaps(
  ['min', 'max'],
  ['floor', 'ceil'],
  ['some', 'every'],
  ['push', 'unshift'],
  ['pop', 'shift'],
  ['startsWith', 'endsWith'],
  ['padStart', 'padEnd'],
).set('round', 'floor');

function binaryChanges(node: ts.BinaryExpression): Change[] {
  const swapped = (table: Map<string, string>, kind: string): Change[] => {
    const text = table.get(node.operatorToken.getText());
    // In `a+-b`, a bare minus would make a decrement.
    const gap = /[+-]/.test(node.getSourceFile().text.charAt(node.operatorToken.end)) ? ' ' : '';
    return changesOf(node.operatorToken, kind, text ? [text + gap] : []);
  };
  return [
    ...(picksAnOperand(node) ? [] : swapped(BOUNDARIES, 'a boundary is moved')),
    ...swapped(OPPOSITES, 'a comparison is changed'),
    ...swapped(LOGIC, '"and" and "or" are mixed up'),
    ...(hasNeutralOperand(node) ? [] : swapped(ARITHMETIC, 'a calculation is changed')),
  ];
}

function unaryChanges(node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Change[] {
  const operand = node.operand.getText();
  const counted = (sign: string): Change[] =>
    changesOf(node, 'a count goes the wrong way', [ts.isPrefixUnaryExpression(node) ? sign + operand : operand + sign]);
  switch (node.operator) {
    case ts.SyntaxKind.PlusPlusToken:
      return counted('--');
    case ts.SyntaxKind.MinusMinusToken:
      return counted('++');
    case ts.SyntaxKind.ExclamationToken:
      return changesOf(node, 'a negation is left out', [operand]);
    case ts.SyntaxKind.MinusToken:
      return changesOf(node, 'a sign is left out', operand === '0' ? [] : [operand]);
    default:
      return [];
  }
}

/** Comparisons and negations are turned round by their own changes. */
function negatedCondition(condition: ts.Expression): Change[] {
  const inner = unwrap(condition);
  const isCovered = ts.isBinaryExpression(inner)
    ? OPPOSITES.has(inner.operatorToken.getText())
    : ts.isPrefixUnaryExpression(inner) || inner.kind === ts.SyntaxKind.TrueKeyword;
  return changesOf(condition, 'a condition is turned round', isCovered ? [] : [`!(${condition.getText()})`]);
}

export function operatorChanges(node: ts.Node): Change[] {
  if (ts.isBinaryExpression(node)) return binaryChanges(node);
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return unaryChanges(node);
  if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node))
    return negatedCondition(node.expression);
  if (ts.isConditionalExpression(node)) return negatedCondition(node.condition);
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return [];
  const opposite = METHODS.get(node.expression.name.text);
  return changesOf(node.expression.name, 'a method is mistaken for its counterpart', opposite ? [opposite] : []);
}
