// Reads a suite's titles, words and patched members from its syntax tree.
import { ts } from 'ts-morph';
import { isAssignment, memberName, unwrap, walk } from './syntax.js';

/** The call that a statement makes of one of the test runner's functions, such as `describe` or `it.each([…])`. */
export function runnerCall(statement: ts.Node, names: RegExp): ts.CallExpression | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isCallExpression(statement.expression)) return undefined;
  const [name = ''] = /^\w+/.exec(statement.getText()) ?? [];
  return names.test(name) ? statement.expression : undefined;
}

/** The title of a `describe` statement, where it is written out. */
export function describedTitle(statement: ts.Node): string | undefined {
  const call = runnerCall(statement, /^(describe|suite)$/);
  if (!call || !/^\w+(\.(concurrent|sequential|only))*$/.test(call.expression.getText())) return undefined;
  const [title] = call.arguments;
  return title && ts.isStringLiteralLike(title) ? title.text : undefined;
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

/** Every word that a file uses, leaving out its imports and the top-level blocks other than `describe`. */
export function wordsIn(tree: ts.SourceFile, describe: string | undefined): Set<string> {
  const words = new Set<string>();
  for (const statement of tree.statements) {
    const title = describedTitle(statement);
    if (ts.isImportDeclaration(statement) || (describe !== undefined && title !== undefined && title !== describe))
      continue;
    walk(statement, (node) => {
      if (ts.isIdentifier(node)) words.add(node.text);
      return !(ts.isVariableDeclaration(node) && /^require\(/.test(node.initializer?.getText() ?? ''));
    });
  }
  return words;
}
