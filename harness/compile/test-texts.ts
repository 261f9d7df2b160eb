// Keeps the text of each test of a suite, so that a report can quote the line on which one failed.
import { ts } from 'ts-morph';
import type { TestText } from '../model/suite.js';
import { DECLARES_TEST } from './suite-syntax.js';
import { lineOf } from './syntax.js';

/** `titles` are those of the blocks around the node. */
export function testTextsIn(node: ts.Node, titles: string[] = []): TestText[] {
  const [name = ''] = ts.isCallExpression(node) ? (/^\w+/.exec(node.expression.getText()) ?? []) : [];
  if (DECLARES_TEST.test(name)) {
    const tree = node.getSourceFile();
    const { character } = tree.getLineAndCharacterOfPosition(node.getStart());
    // What stands before the test on its line may be another test, so only its width is kept.
    const indent = tree.text.slice(node.getStart() - character, node.getStart()).replace(/\S/g, ' ');
    return [{ block: titles.join(' > '), firstLine: lineOf(node), lines: (indent + node.getText()).split(/\r?\n/) }];
  }
  const [title] = ts.isCallExpression(node) && /^[xf]?(describe|suite|context)$/.test(name) ? node.arguments : [];
  const inner = title ? [...titles, ts.isStringLiteralLike(title) ? title.text : title.getText()] : titles;
  const texts: TestText[] = [];
  ts.forEachChild(node, (child) => void texts.push(...testTextsIn(child, inner)));
  return texts;
}
