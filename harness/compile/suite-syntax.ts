// What can be read off a suite's text.
import { ts } from 'ts-morph';
import type { Problem } from '../model/problem.js';
import { describedTitle } from './suite-titles.js';
import { lineOf, memberName, unwrap, walk } from './syntax.js';

const MODULE_MOCKS =
  /^(vi|vitest|jest)\.(mock|doMock|unmock|doUnmock|importActual|importMock|requireActual|requireMock|resetModules|isolateModules|isolateModulesAsync|unstable_mockModule|setMock|createMockFromModule)$/;
const SNAPSHOTS = /^to(Match|ThrowErrorMatching)(Inline|File)?Snapshot$/;

/** What a suite asks for that the sandbox does not offer. */
export function unsupportedIn(tree: ts.SourceFile): Problem[] {
  const problems: Problem[] = [];
  walk(tree, (node) => {
    if (!ts.isPropertyAccessExpression(node)) return;
    const refuse = (message: string): void =>
      void problems.push({ place: { file: tree.fileName, line: lineOf(node.name) }, message });
    const whole = ts.isIdentifier(node.expression) ? `${node.expression.text}.${node.name.text}` : '';
    if (MODULE_MOCKS.test(whole))
      refuse(`${whole} is not supported: modules cannot be mocked. Pass in a vi.fn, or use vi.spyOn on an object.`);
    if (SNAPSHOTS.test(node.name.text))
      refuse(`${node.name.text} is not supported: there are no snapshots. Write the value out, with toEqual.`);
  });
  return problems;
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
