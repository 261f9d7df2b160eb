// Reads the text of an `@example`, which mixes code with prose and states results in many ways.
import { ts } from 'ts-morph';
import { parse, syntaxErrors, unwrap } from '../../compile/syntax.js';

export interface ExampleStep {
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

export function parseCode(text: string): ts.SourceFile | undefined {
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
  const {
    expression: callee,
    arguments: [first, second],
  } = expression;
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

export function stepsOf(example: string): ExampleStep[] {
  const statements = parseCode(codeIn(example))?.statements.filter((one) => !ts.isEmptyStatement(one)) ?? [];
  return statements.map((statement) => {
    const read = ts.isExpressionStatement(statement) ? readShown(statement.expression) : {};
    return { statement, ...read, result: read.result ?? commentAfter(statement) };
  });
}
