// Finds what a suite and its solution use that the built-in runner lacks, or has only in part. Unlike the features in
// suite-unsupported.ts, these are not refused. They explain a failure on the reference, and make `new` pick a real runner.
import { isBuiltin } from 'node:module';
import { ts } from 'ts-morph';
import { importsOf, packageOf } from '../model/imports.js';
import type { CompileSettings } from '../model/needs.js';
import type { Place } from '../model/problem.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import { freeIdentifiers } from './free-names.js';
import { outline } from './outline.js';
import { createResolver } from './resolver.js';
import { lineOf, nodesIn, parse } from './syntax.js';

export interface Gap {
  place: Place;
  /** Such as `the module "node:http"`. */
  what: string;
  /** The name of the package, if it is one. Most packages work, once the assignment lists them. */
  package?: string;
}

/** The modules whose stand-ins a suite cannot tell from Node's own. */
const WHOLE_MODULE = /^(node:)?(assert|buffer|console|events|module|path|process|timers|url|util)(\/|$)/;
const PROVIDED_PACKAGE = /^(vitest|@jest\/globals|expect-type|prompt-sync|readline-sync)$/;
const MOCHA_GLOBAL = /^(before|after|x?context|x?specify|setup|teardown|suiteSetup|suiteTeardown)$/;
const MOCHA_CONTEXT = /^this\.(timeout|slow|retries|skip|test|currentTest)$/;
const DOM_GLOBAL = /^(document|window|navigator|(local|session)Storage|HTML\w*Element|DOMParser)$/;
const WEB_GLOBAL = /^(Response|Request|Headers|FormData|Blob|(Readable|Writable|Transform)Stream|WebSocket)$/;

function globalGap({ text, parent }: ts.Identifier): string | undefined {
  if (ts.isTypeOfExpression(parent) || ts.findAncestor(parent, ts.isTypeNode)) return undefined;
  if (MOCHA_GLOBAL.test(text) && ts.isCallExpression(parent)) return `mocha's "${text}"`;
  if (DOM_GLOBAL.test(text)) return 'a DOM';
  return WEB_GLOBAL.test(text) ? `the global "${text}"` : undefined;
}

function syntaxGap(node: ts.Node): string | undefined {
  if (ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node)) return 'JSX';
  if (!ts.isPropertyAccessExpression(node) || node.expression.kind !== ts.SyntaxKind.ThisKeyword) return undefined;
  const owner = ts.findAncestor(node, (outer) => ts.isFunctionLike(outer) && !ts.isArrowFunction(outer));
  const isCallback = owner !== undefined && ts.isFunctionExpression(owner) && ts.isCallExpression(owner.parent);
  return isCallback && MOCHA_CONTEXT.test(node.getText()) ? `mocha's "${node.getText()}"` : undefined;
}

function gapsInCode(file: SourceFile): Gap[] {
  const tree = parse(file);
  const declared = new Set(outline(tree).flatMap(({ declares }) => declares));
  const globals = freeIdentifiers(tree).filter(({ text }) => !declared.has(text));
  const found = [
    ...globals.map((node) => ({ node, what: globalGap(node) })),
    ...nodesIn(tree).map((node) => ({ node, what: syntaxGap(node) })),
  ];
  return found.flatMap(({ node, what }) => (what ? { place: { file: file.path, line: lineOf(node) }, what } : []));
}

function importGap(specifier: string): Omit<Gap, 'place'> | undefined {
  if (WHOLE_MODULE.test(specifier) || PROVIDED_PACKAGE.test(specifier)) return undefined;
  if (isBuiltin(specifier)) return { what: `the module "${specifier}"` };
  const name = packageOf(specifier);
  return name === undefined ? { what: `the import "${specifier}"` } : { what: `the package "${name}"`, package: name };
}

/** The gaps in some suites and in all that they import, each once. */
export function findGaps(task: { files: SourceFile[]; suites: string[]; settings: CompileSettings }): Gap[] {
  const byPath = new Map(task.files.map((file) => [file.path, file]));
  const resolve = createResolver([...byPath.keys()], task.settings);
  const reached = new Set(task.suites.flatMap((path) => byPath.get(path) ?? []));
  const gaps: Gap[] = [];
  for (const file of reached) {
    for (const { specifier, line } of importsOf(file).filter(({ isTypeOnly }) => !isTypeOnly)) {
      const own = byPath.get(resolve(file.path, specifier) ?? '');
      const gap = own && (isCodeFile(own.path) || own.path.endsWith('.json')) ? undefined : importGap(specifier);
      if (own) reached.add(own);
      if (gap) gaps.push({ place: { file: file.path, line }, ...gap });
    }
    if (isCodeFile(file.path)) gaps.push(...gapsInCode(file));
  }
  return gaps.filter(({ what }, index) => gaps.findIndex((other) => other.what === what) === index);
}
