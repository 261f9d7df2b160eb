// `.d.ts` files are never run, so only the type checker and a kit's stubs need to find them.
import { ts } from 'ts-morph';
import type { CompileSettings } from '../model/needs.js';
import type { SourceFile } from '../model/submission.js';
import type { Codebase } from './codebase.js';
import { declaredNames, freeIdentifiers } from './free-names.js';
import { createResolver, type Resolver } from './resolver.js';
import { parse } from './syntax.js';

const DECLARATION_ENDING = /\.d(\.[cm]?ts)$/;

/** Resolves an import of `shapes` to `shapes.d.ts`. That file is preferred to `shapes.js`, but not to `shapes.ts`. */
export function declarationResolver(files: SourceFile[], settings: CompileSettings): Resolver {
  if (!files.some(({ path }) => DECLARATION_ENDING.test(path))) return () => undefined;
  const paths = new Map(files.map(({ path }) => [path.replace(DECLARATION_ENDING, '$1'), path]));
  for (const { path } of files) paths.set(path, path);
  const resolve = createResolver([...paths.keys()], { ...settings, packageEntries: [] });
  return (from, specifier) => {
    const path = paths.get(resolve(from, specifier) ?? '');
    return path !== undefined && DECLARATION_ENDING.test(path) ? path : undefined;
  };
}

/** The codebase's declaration files that some other files need: those that they import, and those whose globals they use. */
export function declarationFilesFor({ data, settings }: Codebase, users: SourceFile[]): SourceFile[] {
  const declarations = data.filter(({ path }) => DECLARATION_ENDING.test(path));
  if (declarations.length === 0) return [];
  const resolve = declarationResolver([...users, ...declarations], settings);
  const needed = new Set(users);
  for (const user of needed) {
    const imported = ts.preProcessFile(user.text).importedFiles.map(({ fileName }) => resolve(user.path, fileName));
    const names = freeIdentifiers(parse(user)).map(({ text }) => text);
    for (const file of declarations) {
      const tree = parse(file);
      const globals = ts.isExternalModule(tree) ? [] : tree.statements.flatMap(declaredNames);
      if (imported.includes(file.path) || globals.some((name) => names.includes(name))) needed.add(file);
    }
  }
  return declarations.filter((file) => needed.has(file));
}
