// The types that a suite gets from its test runner.
import { ts } from 'ts-morph';
import type { SourceFile } from '../../model/submission.js';
import { isTypeScript, nodesIn, parse } from '../syntax.js';

const RUNNER_PACKAGE = /^(vitest|expect-type|@vitest\/.*|@jest\/.*)(\/|$)/;

/** Each `declare module 'vitest'` and the like in a file. With one, a student could make every assertion compile. */
export function runnerAugmentations(file: SourceFile): ts.Node[] {
  if (!isTypeScript(file.path) || !/\bmodule\b/.test(file.text)) return [];
  return nodesIn(parse(file), ts.isSourceFile).filter(
    (node) => ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name) && RUNNER_PACKAGE.test(node.name.text),
  );
}
