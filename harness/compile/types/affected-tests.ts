// Decides which tests of a suite a type error costs. It reads the source alone, so it serves every runner.
import { ts } from 'ts-morph';
import type { TestDeclaration } from '../../model/checked-suite.js';
import { declaredNames, isReference } from '../free-names.js';
import { DECLARES_TEST } from '../suite-syntax.js';
import { nodesIn } from '../syntax.js';

const DECLARES_BLOCK = /^[xf]?(describe|suite|context)$/;
/** What a runner replaces with a row's values in a title of `.each`. */
const PLACEHOLDER = /%[a-zA-Z#$%]|\$[\w.#]+/;

/** Whether a node is a call such as `describe('…', body)` or `it.each(rows)('…', body)`. */
function declares(node: ts.Node, names: RegExp): node is ts.CallExpression {
  if (!ts.isCallExpression(node) || node.arguments.length < 2) return false;
  if (ts.isCallExpression(node.parent) && node.parent.expression === node) return false;
  const callee = node.expression.getText();
  return names.test(/^\w*/.exec(callee)![0]) && !/^\w+\.(extend|(before|after)(Each|All))\b/.test(callee);
}

const isBlock = (node: ts.Node): node is ts.CallExpression => declares(node, DECLARES_BLOCK);
const isTest = (node: ts.Node): node is ts.CallExpression => declares(node, DECLARES_TEST);

/** The parts of a title that are written out. Any text may stand between two of them. */
function titleParts({ expression, arguments: [title] }: ts.CallExpression): string[] {
  const parts = !title
    ? []
    : ts.isTemplateExpression(title)
      ? [title.head.text, ...title.templateSpans.map(({ literal }) => literal.text)]
      : ts.isStringLiteralLike(title)
        ? [title.text]
        : ['', ''];
  return /\.(each|for)\b/.test(expression.getText()) ? parts.flatMap((part) => part.split(PLACEHOLDER)) : parts;
}

function blocksAround(node: ts.Node): ts.CallExpression[] {
  const block = ts.findAncestor(node.parent, isBlock);
  return block ? [...blocksAround(block), block] : [];
}

/** A test may be declared by a function that other blocks call, so further titles may come before any of its own. */
function describeDeclaration(test: ts.CallExpression): TestDeclaration {
  const titles = [...blocksAround(test), test].map(titleParts);
  const escaped = (text: string): string =>
    text.trim().replace(/[^\w\s]/g, (mark) => (mark < '\x7f' ? `\\${mark}` : mark));
  const patterns = titles.map((parts) => `\\s*${parts.map(escaped).join('.*')}\\s*`);
  return {
    pattern: `(^| > )${patterns.join(' > (.* > )?')}( \\(\\d+\\))?$`,
    knownLength: titles.flat().join('').length,
  };
}

export class SuiteTests {
  private readonly calls: ts.CallExpression[];

  constructor(private readonly trees: ts.SourceFile[]) {
    this.calls = trees.flatMap((tree) => nodesIn(tree, (node) => !isTest(node)).filter(isTest));
  }

  get declarations(): TestDeclaration[] {
    return this.calls.map(describeDeclaration);
  }

  /**
   * The indexes of the declarations that an error at a node costs, or undefined if it costs every test. An error in a
   * test costs that test. One in a variable, function or type costs the tests that use it, and any other its whole block.
   */
  affectedBy(node: ts.Node): number[] | undefined {
    const affected = new Set<number>();
    const waiting = new Set([node]);
    for (const one of waiting) {
      const own = this.calls.findIndex((call) => contains(call, one));
      const statement = statementInBlock(one);
      const users = own < 0 ? this.usersOf(statement) : [];
      users.forEach((user) => waiting.add(user));
      if (users.length > 0) continue;
      const inside = own < 0 ? this.within(statement) : [own];
      const block = ts.findAncestor(statement, isBlock);
      const tests = inside.length > 0 ? inside : block ? this.within(block) : [];
      if (tests.length === 0) return undefined;
      tests.forEach((test) => affected.add(test));
    }
    // Declarations that use only each other are used by no test.
    return affected.size > 0 ? [...affected] : undefined;
  }

  private within(outer: ts.Node): number[] {
    return this.calls.flatMap((call, index) => (contains(outer, call) ? index : []));
  }

  /** The identifiers outside a statement that have a name which it declares. */
  private usersOf(statement: ts.Node): ts.Node[] {
    const names = declaredNames(statement);
    if (names.length === 0 || this.within(statement).length > 0) return [];
    return (ts.isSourceFile(statement.parent) ? this.trees : [statement.parent])
      .flatMap((scope) => nodesIn(scope, (node) => node !== statement))
      .filter((node) => ts.isIdentifier(node) && names.includes(node.text) && isReference(node));
  }
}

function contains(outer: ts.Node, inner: ts.Node): boolean {
  return ts.findAncestor(inner, (node) => node === outer) !== undefined;
}

/** The statement around a node that stands directly in its file, or in the function of a `describe`. */
function statementInBlock(node: ts.Node): ts.Node {
  const isBody = (outer: ts.Node): boolean =>
    ts.isSourceFile(outer) || (ts.isBlock(outer) && ts.isFunctionLike(outer.parent) && isBlock(outer.parent.parent));
  return ts.findAncestor(node, (one) => one.parent !== undefined && isBody(one.parent)) ?? node;
}
