// The mutators. Each lists the small wrong edits that can be made to one node.
import { ts } from 'ts-morph';
import { type FunctionWithBody, unwrap } from '../syntax.js';
import { calledName, hasNeutralOperand, isComparatorResult, isRedundantJump, picksAnOperand } from './harmless.js';

/** One small wrong edit: `text` stands in place of `node`. */
export interface Change {
  node: ts.Node;
  text: string;
  /** A few plain words that quote no code, since students may read them. */
  kind: string;
}

function changesOf(node: ts.Node, kind: string, texts: string[]): Change[] {
  return texts.map((text) => ({ node, text, kind }));
}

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

/** Comparisons and negations are skipped here, since their own mutators already reverse them. */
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

function exportsSomething({ expression }: ts.ExpressionStatement): boolean {
  return ts.isBinaryExpression(expression) && /^(module\.)?exports\b/.test(expression.left.getText());
}

function canBeDropped(node: ts.Node): boolean {
  if (ts.isExpressionStatement(node))
    return !exportsSomething(node) && !['super', 'close'].includes(calledName(node.expression) ?? '');
  if (ts.isBreakStatement(node) || ts.isContinueStatement(node)) return !isRedundantJump(node);
  // A function's last `return` is kept, since `resultChanges` already replaces its result with constants.
  if (ts.isReturnStatement(node)) return !isRedundantJump(node) && !ts.isFunctionLike(node.parent.parent);
  return ts.isThrowStatement(node);
}

export function statementChanges(node: ts.Node): Change[] {
  return changesOf(node, 'a step is left out', canBeDropped(node) ? ['{}'] : []);
}

/** An example of a function's question, as source text. */
export interface KnownCall {
  name: string;
  args: string;
  result: string;
}

function plainValues(type: ts.TypeNode | undefined): string[] {
  if (!type) return ['undefined'];
  const name = ts.isTypeReferenceNode(type) ? type.typeName.getText() : type.getText();
  if (name === 'boolean' || ts.isTypePredicateNode(type)) return ['true', 'false'];
  if (name === 'number') return ['0'];
  if (name === 'string') return ["''"];
  return ts.isArrayTypeNode(type) || name === 'Array' ? ['[]'] : ['undefined'];
}

/** Whether a function already only returns a constant, or does nothing. */
function isTrivial({ body }: FunctionWithBody): boolean {
  return /^\{?\s*(return)?\s*(true|false|0|''|""|\[\]|undefined)?;?\s*\}?$/.test(body.getText());
}

function tableOf(node: FunctionWithBody, examples: KnownCall[]): string[] {
  const names = node.parameters.map(({ name, dotDotDotToken }) => (dotDotDotToken ? '...' : '') + name.getText());
  const given = `JSON.stringify([${names.join(', ')}])`;
  const rows = examples.map(({ args, result }) => `  if (${given} === JSON.stringify([${args}])) return ${result};\n`);
  const isPlain = node.parameters.every(({ name }) => ts.isIdentifier(name));
  return isPlain && names.length > 0 && rows.length > 0 ? [`{\n${rows.join('')}}`] : [];
}

export function resultChanges(node: FunctionWithBody, examples: KnownCall[]): Change[] {
  if (isTrivial(node) || ts.isConstructorDeclaration(node) || ts.isSetAccessor(node)) return [];
  const shown = node.parameters.length > 0 ? examples.slice(0, 1).map(({ result }) => result) : [];
  const constants = [...new Set([...plainValues(node.type), ...shown])].map((value) => `{ return ${value}; }`);
  return [
    ...changesOf(node.body, 'the result is always the same', constants),
    ...changesOf(node.body, 'only the examples work', tableOf(node, examples)),
  ];
}
