// Finds a type among a submission's files, as `locate.ts` finds a function.
import { ts } from 'ts-morph';
import type { Wanted } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import type { Codebase, CodeFile } from '../codebase.js';
import { byPreference } from '../locate.js';
import type { CodeUnit } from '../outline.js';
import { type Site, sitesOf } from '../reach.js';
import { isStub } from '../stubs.js';

export type TypeDeclaration = ts.TypeAliasDeclaration | ts.InterfaceDeclaration;

export function isTypeDeclaration(node: ts.Node): node is TypeDeclaration {
  return ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node);
}

/** The top-level type aliases and interfaces, file by file. */
export function typeNames(files: CodeFile[]): (Site & { name: string })[] {
  return files
    .flatMap((file) => sitesOf(file, ({ node }) => isTypeDeclaration(node)))
    .map((site) => ({ ...site, name: site.unit.declares[0] ?? '' }));
}

/** Whether a type is as the kit's stub or the starter files had it. */
export function isUnwrittenType(unit: CodeUnit, starter: SourceFile[]): boolean {
  const { node } = unit;
  if (ts.isTypeAliasDeclaration(node) && node.type.kind === ts.SyntaxKind.UnknownKeyword) return true;
  if (ts.isInterfaceDeclaration(node) && node.members.length === 0 && !node.heritageClauses) return true;
  return isStub(unit, starter);
}

/** The declarations of the type that a file calls `name`, or exports as `name`. */
function declarationsIn(file: CodeFile, name: string): Site[] {
  const renamed = file.units.find(({ exports, value }) => exports.includes(name) && value && ts.isIdentifier(value));
  const local = renamed?.value?.getText() ?? name;
  const declaresType = (node: ts.Node): boolean =>
    isTypeDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node);
  return sitesOf(file, ({ node, declares }) => declaresType(node) && declares.includes(local));
}

/** The first declaration that is written, or else the first stub. */
export function locateType(codebase: Codebase, { name, aliases, home }: Wanted): Site | undefined {
  const found = byPreference(codebase, home).flatMap((file) =>
    [name, ...aliases].flatMap((one) => declarationsIn(file, one)),
  );
  return found.find(({ unit }) => !isUnwrittenType(unit, codebase.starter)) ?? found[0];
}
