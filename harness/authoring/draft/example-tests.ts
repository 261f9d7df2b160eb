// Turns an `@example` into fixed tests.
import { ts } from 'ts-morph';
import { declaredNames, freeIdentifiers } from '../../compile/free-names.js';
import { parse, syntaxErrors, unwrap } from '../../compile/syntax.js';
import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';
import type { DraftTest } from './draft.js';

interface ExampleStep {
  statement: ts.Statement;
  /** The expression that it shows, without a `console.log` or an assertion around it. */
  shown?: ts.Expression;
  /** The result as the example words it. */
  result?: string;
}

const ARROW = String.raw`(?:=+>|-+>|[→⇒➞]|(?:should |will )?(?:returns?|gives|is|equals|logs|prints|results?|output)\b:?|=+)`;
const RESULT_LEAD = new RegExp(String.raw`^\s*${ARROW}?\s*`, 'i');
const BARE_RESULT = new RegExp(String.raw`^(.*?\));?\s+${ARROW}\s*(.+)$`, 'i');
const NOT_CODE = /^\s*(```|~~~|import\b|[\w ]+:\s*$|[A-Za-z]+\.?\s*$(?<=^\s*[A-Z].*))|\brequire\(/;
const MOST_LINES = 200;

function parseCode(text: string): ts.SourceFile | undefined {
  const tree = parse({ path: 'example.ts', text });
  return syntaxErrors(tree).length === 0 ? tree : undefined;
}

/** Rewrites `f(1) => 2`, which is not valid TypeScript, as `f(1) // 2`. */
function withResultAsComment(line: string): string {
  const [, call = '', result] = BARE_RESULT.exec(line) ?? [];
  return result !== undefined && !parseCode(line) && parseCode(call) ? `${call} // ${result}` : line;
}

/** Leaves out each line that starts no statement. */
function codeIn(example: string): string {
  const lines = example
    .replace(/<caption>.*?<\/caption>/s, '')
    .split('\n')
    .slice(0, MOST_LINES)
    .filter((line) => !NOT_CODE.test(line))
    .map((line) => withResultAsComment(line.replace(/^\s*>+ /, '').replace(/^\s*`([^`]+\))`/, '$1')));
  const kept: string[] = [];
  while (lines.length > 0) {
    const ends = (index: number): boolean =>
      !/^\s*\./.test(lines[index + 1] ?? '') && parseCode(lines.slice(0, index + 1).join('\n')) !== undefined;
    const length = lines.findIndex((_, index) => ends(index)) + 1;
    const piece = lines.splice(0, Math.max(length, 1)).join('\n');
    // The semicolon keeps a piece that starts with a bracket from continuing the one before.
    if (length > 0) kept.push(/^\s*[[(`]/.test(piece) ? `;${piece}` : piece);
  }
  return kept.join('\n');
}

function commentAfter(statement: ts.Statement): string | undefined {
  const [, sameLine, below] =
    /^[ \t]*(?:\/\/(.*)|\/\*(?:.*?)\*\/|\n((?:\s*\/\/.*)+))/.exec(
      statement.getSourceFile().text.slice(statement.end),
    ) ?? [];
  const comment = sameLine ?? below?.replace(/^\s*\/\//gm, '');
  return comment?.replace(RESULT_LEAD, '').trim();
}

function readShown(written: ts.Expression): Omit<ExampleStep, 'statement'> {
  const expression = unwrap(written);
  if (ts.isAwaitExpression(expression)) return readShown(expression.expression);
  if (ts.isBinaryExpression(expression) && /^===?$/.test(expression.operatorToken.getText())) {
    return { ...readShown(expression.left), result: expression.right.getText() };
  }
  if (!ts.isCallExpression(expression)) return { shown: expression };
  const callee = expression.expression;
  const [first, second] = expression.arguments;
  if (first && !second && callee.getText() === 'console.log') return readShown(first);
  if (first && second && /^assert\.?\w*[eE]quals?$/.test(callee.getText()) && !/not/i.test(callee.getText()))
    return { ...readShown(first), result: second.getText() };
  const asserted =
    ts.isPropertyAccessExpression(callee) && /^to(Be|Equal|StrictEqual)$/.test(callee.name.text)
      ? callee.expression
      : undefined;
  const [checked] = asserted && ts.isCallExpression(asserted) ? asserted.arguments : [];
  return checked && first ? { ...readShown(checked), result: first.getText() } : { shown: expression };
}

/** Reads the text of an `@example`, which mixes code with prose and states results in many ways. */
function stepsOf(example: string): ExampleStep[] {
  const statements = parseCode(codeIn(example))?.statements.filter((one) => !ts.isEmptyStatement(one)) ?? [];
  return statements.map((statement) => {
    const read = ts.isExpressionStatement(statement) ? readShown(statement.expression) : {};
    return { statement, ...read, result: read.result ?? commentAfter(statement) };
  });
}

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

/** Reads the value in a stated result, such as `[1, 2]` or `3 (the longest)`. A result in words alone has none. */
function statedValue(result: string): Json | undefined {
  const [firstLine = ''] = result.split('\n');
  const texts = [result, firstLine, firstLine.replace(/\s+[(–—-].*|,\s+[a-z]+ .*|\s+(because|since)\b.*/, '')];
  const value = texts.map((text) => valueIn(text.replace(/^`(.*)`\.?$/, '$1').replace(/[.;]$/, ''))).find(Boolean);
  return value && toJson(value);
}

const mentions = (node: ts.Node, names: string[]): boolean =>
  freeIdentifiers(node).some(({ text }) => names.includes(text));

/** Returns undefined if an argument needs one of the example's variables. */
function argumentsOf(
  { arguments: given }: ts.CallExpression | ts.NewExpression,
  variables: string[],
): Json[] | undefined {
  const list = [...(given ?? [])];
  return list.some((one) => ts.isSpreadElement(one) || mentions(one, variables)) ? undefined : list.map(toJson);
}

function actionOf({ shown }: ExampleStep, instance: string): Json | undefined {
  const member = shown && ts.isCallExpression(shown) ? shown.expression : shown;
  if (!shown || !member || !ts.isPropertyAccessExpression(member) || member.expression.getText() !== instance)
    return undefined;
  if (!ts.isCallExpression(shown)) return { get: member.name.text };
  const args = argumentsOf(shown, [instance]);
  return args && [member.name.text, ...args];
}

/** Recognises an example that has `const a = new Subject(…)` and then only calls on `a`. */
function asClassTest([first, ...later]: ExampleStep[], subject: string): JsonObject | undefined {
  const [made, other] =
    first && ts.isVariableStatement(first.statement) ? first.statement.declarationList.declarations : [];
  const creation = made?.initializer && unwrap(made.initializer);
  if (!made || other || !creation || !ts.isNewExpression(creation) || creation.expression.getText() !== subject)
    return undefined;
  const args = argumentsOf(creation, []);
  const calls = later.map((step) => actionOf(step, made.name.getText()));
  return args && calls.every((call) => call !== undefined) ? { new: args, calls } : undefined;
}

function asCall(shown: ts.Expression, subject: string, variables: string[]): JsonObject | undefined {
  const args =
    ts.isCallExpression(shown) && shown.expression.getText() === subject ? argumentsOf(shown, variables) : undefined;
  return args && { args };
}

function asCode(steps: ExampleStep[]): JsonObject {
  const lines = steps.map(({ statement, shown }) => {
    const waits = shown && ts.isAwaitExpression(shown.parent) ? 'await ' : '';
    return shown ? `${waits}${shown.getText()};` : statement.getText();
  });
  return { code: lines.join('\n') };
}

/** An example such as `const total = sum([1, 2]); // 3` states the result of the call. */
function shownBy({ statement, shown }: ExampleStep, later: ExampleStep[]): ts.Expression | undefined {
  if (!ts.isVariableStatement(statement) || later.some((step) => mentions(step.statement, declaredNames(statement))))
    return shown;
  const value = statement.declarationList.declarations[0]?.initializer;
  return value && ts.isAwaitExpression(value) ? value.expression : value;
}

/** A test for each step that stands alone or states a result, and for the last. */
export function testsIn(example: string, subject: string): DraftTest[] {
  const steps = stepsOf(example).map((step, index, all) => ({ ...step, shown: shownBy(step, all.slice(index + 1)) }));
  const variables = steps.flatMap(({ statement }) => declaredNames(statement));
  return steps.flatMap((step, index): DraftTest[] => {
    const { shown, result } = step;
    if (!shown) return [];
    const isAlone = !mentions(shown, variables);
    const isSetUp = ({ statement }: ExampleStep): boolean =>
      declaredNames(statement).length > 0 || mentions(statement, variables);
    const needed = isAlone ? [step] : [...steps.slice(0, index).filter(isSetUp), step];
    const isTelling = isAlone || result !== undefined || index === steps.length - 1;
    if (!isTelling || !needed.some(({ statement }) => mentions(statement, [subject]))) return [];
    const input = asCall(shown, subject, variables) ?? asClassTest(needed, subject) ?? asCode(needed);
    return [{ test: { example: true, ...input }, returns: result === undefined ? undefined : statedValue(result) }];
  });
}
