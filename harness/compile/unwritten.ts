// Finds the files in which a student has written nothing yet.
import type { SourceFile } from '../model/submission.js';
import { isAction, outline } from './outline.js';
import { isStub } from './stubs.js';
import { isFunctionOrClass, parse } from './syntax.js';
import { isTypeDeclaration, isUnwrittenType } from './types/find-type.js';

function isUnwritten(file: SourceFile, starter: SourceFile[]): boolean {
  const tree = parse(file);
  if (tree.statements.length === 0 || starter.some(({ text }) => text.trim() === file.text.trim())) return true;
  const units = outline(tree);
  const code = units.filter(({ value }) => isFunctionOrClass(value));
  if (units.some(isAction)) return false;
  // Beside the stubs of functions, a kit gives the types that they need.
  if (code.length > 0) return code.every((unit) => isStub(unit, []));
  return units.every((unit) => isTypeDeclaration(unit.node) && isUnwrittenType(unit, []));
}

/** The paths of the files that are empty, hold only stubs, or are as the starter had them. */
export function findUnwritten({ files, starter }: { files: SourceFile[]; starter: SourceFile[] }): string[] {
  return files.filter((file) => isUnwritten(file, starter)).map(({ path }) => path);
}
