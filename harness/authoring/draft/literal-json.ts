import { ts } from 'ts-morph';
import { freeIdentifiers } from '../../compile/free-names.js';
import { unwrap } from '../../compile/syntax.js';
import type { Json } from '../../model/value.js';
import { parseCode } from './example-code.js';

const VALUE_NAMES = /^(undefined|NaN|Infinity|Map|Set|Date)$/;

/** An expression as a spec writes it: JSON where it is plain data, and else `$ts`. */
export function toJson(written: ts.Expression): Json {
  const node = unwrap(written);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node) && Number.isFinite(Number(node.text))) return Number(node.text);
  if (/^(true|false|null|-[1-9]\d*(\.\d+)?|-0\.\d+)$/.test(node.getText())) return JSON.parse(node.getText()) as Json;
  if (
    ts.isArrayLiteralExpression(node) &&
    !node.elements.some((item) => ts.isSpreadElement(item) || ts.isOmittedExpression(item))
  ) {
    return node.elements.map(toJson);
  }
  if (ts.isObjectLiteralExpression(node)) {
    const fields = node.properties.flatMap((field): [string, Json][] =>
      ts.isPropertyAssignment(field) && 'text' in field.name ? [[field.name.text, toJson(field.initializer)]] : [],
    );
    if (fields.length === node.properties.length) return Object.fromEntries(fields);
  }
  return { $ts: written.getText() };
}

function valueIn(text: string): ts.Expression | undefined {
  const [statement, ...others] = parseCode(`(${text}\n)`)?.statements ?? [];
  const value =
    statement && others.length === 0 && ts.isExpressionStatement(statement) ? unwrap(statement.expression) : undefined;
  const isData = value && !ts.isBinaryExpression(value) && !ts.isCallExpression(value);
  return isData && freeIdentifiers(value).every(({ text: name }) => VALUE_NAMES.test(name)) ? value : undefined;
}

/** The value that a result such as `[1, 2]` or `3 (the longest)` states. Words alone state none. */
export function statedValue(result: string): Json | undefined {
  const [firstLine = ''] = result.split('\n');
  const texts = [result, firstLine, firstLine.replace(/\s+[(–—-].*|,\s+[a-z]+ .*|\s+(because|since)\b.*/, '')];
  const value = texts.map((text) => valueIn(text.replace(/^`(.*)`\.?$/, '$1').replace(/[.;]$/, ''))).find(Boolean);
  return value && toJson(value);
}
