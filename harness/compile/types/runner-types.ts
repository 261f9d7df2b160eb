// The types that a suite gets from its test runner. Only those of type assertions are declared, and the rest is `any`.
import { ts } from 'ts-morph';
import { builtFile } from '../../files/built-file.js';
import type { CompileSettings, PackageTypes } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { readPackageTypes } from '../package-types.js';
import { isTypeScript, nodesIn, parse } from '../syntax.js';

const RUNNER_PACKAGE = /^(vitest|expect-type|@vitest\/.*|@jest\/.*)(\/|$)/;

const VITEST: SourceFile = {
  path: 'node_modules/vitest/index.d.ts',
  text: "export { expectTypeOf } from 'expect-type';\nexport declare function assertType<T>(value: T): void;",
};

let expectType: PackageTypes | undefined;

export function withRunnerTypes(settings: CompileSettings): CompileSettings {
  const { entries, files } = (expectType ??= readPackageTypes({
    folder: builtFile('..'),
    specifiers: ['expect-type'],
  }));
  const own = settings.packageTypes ?? { entries: [], files: [] };
  return {
    ...settings,
    packageTypes: {
      entries: [...own.entries, ...entries, ['vitest', VITEST.path]],
      files: [...own.files, ...files, { ...VITEST, imports: entries }],
    },
  };
}

/** Each `declare module 'vitest'` and the like in a file. With one, a student could make every assertion compile. */
export function runnerAugmentations(file: SourceFile): ts.Node[] {
  if (!isTypeScript(file.path) || !/\bmodule\b/.test(file.text)) return [];
  return nodesIn(parse(file), ts.isSourceFile).filter(
    (node) => ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name) && RUNNER_PACKAGE.test(node.name.text),
  );
}
