import { ts } from 'ts-morph';
import { type Change, changesOf } from './change.js';
import { calledName, isComparatorResult } from './harmless.js';

function numberChanges(node: ts.NumericLiteral): Change[] {
  if (isComparatorResult(node)) return [];
  const value = Number(node.text);
  const neighbours = [value + 1, value - 1].filter((other) => other !== value);
  const written = (other: number): string => {
    const text = String(Number.isInteger(other) ? other : Number(other.toPrecision(15)));
    return other < 0 ? `(${text})` : text;
  };
  return changesOf(node, 'a number is off by one', neighbours.map(written));
}

function textChanges(node: ts.StringLiteralLike): Change[] {
  const isEncoding = /^utf-?8$/i.test(node.text) && /File/.test(calledName(node.parent) ?? '');
  if (isEncoding || ts.isTaggedTemplateExpression(node.parent)) return [];
  const quote = node.getText().charAt(0);
  return changesOf(node, 'a text is changed', [`${quote}${node.text === '' ? '?' : ''}${quote}`]);
}

export function literalChanges(node: ts.Node): Change[] {
  if (ts.isNumericLiteral(node)) return numberChanges(node);
  if (ts.isStringLiteralLike(node)) return textChanges(node);
  if (node.kind === ts.SyntaxKind.TrueKeyword) return changesOf(node, 'true and false are mixed up', ['false']);
  if (node.kind === ts.SyntaxKind.FalseKeyword) return changesOf(node, 'true and false are mixed up', ['true']);
  return [];
}
