// What can be read off a suite's text.
import { ts } from 'ts-morph';
import { describedTitle } from './suite-titles.js';
import { memberName, unwrap, walk } from './syntax.js';

/** The members that a file assigns to or spies on, and `Object` or `Function` where it adds to their prototypes. */
export function patchesIn(tree: ts.SourceFile): string[] {
  const names = new Set<string | undefined>();
  const note = (holder: ts.Expression, member: ts.Node | undefined): void => {
    const text = unwrap(holder).getText();
    if (!/^([A-Z]|global(This)?\b)/.test(text)) return;
    names.add(memberName(member)).add(/^(Object|Function)\.prototype$/.exec(text)?.[0]);
  };
  walk(tree, (node) => {
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      if (ts.isPropertyAccessExpression(node.left)) note(node.left.expression, node.left.name);
    }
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
