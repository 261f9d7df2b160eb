// Reads a suite's titles, words and patched members from its syntax tree.
import { ts } from 'ts-morph';
import { isWithin } from '../model/suite.js';
import { hasBody, isAssignment, memberName, nodesIn, unwrap, walk } from './syntax.js';

export const DECLARES_TEST = /^[xf]?(it|test|specify)$/;

/** The call that a statement makes of one of the test runner's functions, such as `describe` or `it.each([…])`. */
export function runnerCall(statement: ts.Node, names: RegExp): ts.CallExpression | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isCallExpression(statement.expression)) return undefined;
  const [name = ''] = /^\w+/.exec(statement.getText()) ?? [];
  return names.test(name) ? statement.expression : undefined;
}

/** Whether a call is one such as `it('title', body)`, `describe.skip(…)` or `it.each(rows)(…)`. */
export function isTestDeclaration(node: ts.Node): node is ts.CallExpression {
  if (!ts.isCallExpression(node) || !node.arguments.some(ts.isFunctionLike)) return false;
  return /^([xf]?(describe|context|it|test|specify)|suite)(\s*\.|$)/.test(node.expression.getText());
}

/** Whether running a statement declares tests, perhaps in a loop. Defining a function that would do so does not count. */
export function declaresTests(statement: ts.Statement): boolean {
  const runs = (node: ts.Node): boolean => !ts.isFunctionLike(node) || ts.isCallExpression(node.parent);
  return nodesIn(statement, runs).some(isTestDeclaration);
}

/** The title of a `describe` statement, where it is written out. */
export function describedTitle(statement: ts.Node): string | undefined {
  const call = runnerCall(statement, /^(describe|suite|context)$/);
  if (!call || !/^\w+(\.(concurrent|sequential|only))*$/.test(call.expression.getText())) return undefined;
  const [title] = call.arguments;
  return title && ts.isStringLiteralLike(title) ? title.text : undefined;
}

/** A `describe` whose title is written out, as are those of the blocks around it. */
export interface WrittenBlock {
  /** From the outside in. */
  titles: string[];
  name: string;
  statement: ts.Statement;
  /** What its function holds. */
  body: readonly ts.Statement[];
}

function blocksAmong(statements: readonly ts.Statement[], outer: string[]): WrittenBlock[] {
  return statements.flatMap((statement) => {
    const title = describedTitle(statement);
    if (title === undefined) return [];
    const declare = runnerCall(statement, /./)?.arguments.find(hasBody);
    const body = declare && hasBody(declare) && ts.isBlock(declare.body) ? declare.body.statements : [];
    const titles = [...outer, title];
    return [{ titles, name: titles.join(' > '), statement, body }, ...blocksAmong(body, titles)];
  });
}

/** The blocks of a file, each before those that it holds. */
export function blocksIn(tree: ts.SourceFile): WrittenBlock[] {
  return blocksAmong(tree.statements, []);
}

/** The members that a file assigns to or spies on, and `Object` or `Function` where it adds to their prototypes. */
export function patchesIn(tree: ts.SourceFile): string[] {
  const names = new Set<string | undefined>();
  const note = (holder: ts.Expression, member: ts.Node | undefined): void => {
    const text = unwrap(holder).getText();
    if (!/^([A-Z]|global(This)?\b)/.test(text)) return;
    names.add(memberName(member)).add(/^(Object|Function)\.prototype$/.exec(text)?.[0]);
  };
  walk(tree, (node) => {
    if (isAssignment(node) && ts.isPropertyAccessExpression(node.left)) note(node.left.expression, node.left.name);
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return;
    const [first, second] = node.arguments;
    if (first && /^(spyOn|defineProperty|replaceProperty)$/.test(node.expression.name.text)) note(first, second);
    if (node.expression.name.text === 'stubGlobal') names.add(memberName(first));
  });
  return [...names].filter((name) => name !== undefined);
}

/** Every word that a file uses, leaving out its imports and the blocks that do not run with the block `describe`. */
export function wordsIn(tree: ts.SourceFile, describe: string | undefined): Set<string> {
  const blocks = describe === undefined ? [] : blocksIn(tree).filter(({ name }) => !isWithin(name, describe));
  const isAround = ({ name }: WrittenBlock): boolean => isWithin(describe ?? '', name);
  const leftOut = new Set<ts.Node>(
    blocks.flatMap((block) =>
      isAround(block) ? block.body.filter((one) => runnerCall(one, DECLARES_TEST)) : [block.statement],
    ),
  );
  const words = new Set<string>();
  walk(tree, (node) => {
    if (ts.isIdentifier(node)) words.add(node.text);
    if (ts.isImportDeclaration(node) || leftOut.has(node)) return false;
    return !(ts.isVariableDeclaration(node) && /^require\(/.test(node.initializer?.getText() ?? ''));
  });
  return words;
}
