import { findFile, isRelative, joinPath } from '../model/resolve-import.js';
import { isCodeFile, type SourceFile } from '../model/submission.js';

const IMPORT =
  /^\s*(?:import|export)\s+(?!type\s)(?:[^'";]*?\bfrom\s*)?['"](.+?)['"]|\b(?:import|require)\(\s*['"](.+?)['"]/gm;

/** The file, among some paths, that a relative specifier means. */
export function importedPath(from: string, specifier: string, paths: string[]): string | undefined {
  return isRelative(specifier) ? findFile(joinPath(from, '..', specifier), paths) : undefined;
}

/** Some paths with all that they import, but for `import type`. It reads the text alone, so it needs no compiler. */
export function withImportedFiles(start: string[], files: SourceFile[]): Set<string> {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  const paths = [...texts.keys()];
  const reached = new Set(start);
  for (const path of reached) {
    for (const [, declared, called] of isCodeFile(path) ? (texts.get(path) ?? '').matchAll(IMPORT) : []) {
      const imported = importedPath(path, declared ?? called ?? '', paths);
      if (imported !== undefined) reached.add(imported);
    }
  }
  return reached;
}
