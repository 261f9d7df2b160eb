import { ts } from 'ts-morph';
import { isCodeFile, type SourceFile } from '../model/submission.js';
import { lineOf, loadedSpecifier, memberName, parse, walk } from './syntax.js';

export interface Import {
  specifier: string;
  line: number;
  isTypeOnly: boolean;
}

/** All that a file imports, types included. */
export function importsOf(file: SourceFile): Import[] {
  const found: Import[] = [];
  if (!isCodeFile(file.path)) return found;
  walk(parse(file), (node) => {
    const isDeclaration = ts.isImportDeclaration(node) || ts.isExportDeclaration(node);
    const written = isDeclaration
      ? node.moduleSpecifier
      : ts.isExternalModuleReference(node)
        ? node.expression
        : undefined;
    const specifier = memberName(written) ?? loadedSpecifier(node);
    if (specifier !== undefined)
      found.push({ specifier, line: lineOf(node), isTypeOnly: /^(im|ex)port type\b/.test(node.getText()) });
  });
  return found;
}
