// Chooses a student's answer among all the places where the submission has the wanted name.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import { plainName } from '../model/resolve-import.js';
import type { Codebase, CodeFile } from './codebase.js';
import { byPreference, defaultExportOf, findIn, locate, type Located, solutionFiles } from './locate.js';
import { type CodeUnit, isRuntime, unitsOf } from './outline.js';
import type { Site } from './reach.js';
import { isStub } from './stubs.js';
import { hasBody, hasModifier, isFunctionOrClass, memberName, unwrap, walk } from './syntax.js';

export interface Member extends Located {
  /** The top-level declaration that holds it. */
  holder: Site;
}

/** Makes a unit of each member. The unit `exports` the member's name if outside code can reach it by that name. */
function membersOf(holder: ts.Node): CodeUnit[] {
  if (ts.isModuleDeclaration(holder) && holder.body) {
    if (ts.isModuleBlock(holder.body)) return holder.body.statements.flatMap(unitsOf).filter(isWritten);
    const names = [holder.body.getFirstToken()?.getText() ?? ''];
    return [{ node: holder.body, value: holder.body, declares: names, exports: names }];
  }
  if (ts.isCallExpression(holder) && holder.expression.getText() === 'Object.freeze')
    return holder.arguments.map(unwrap).flatMap(membersOf);
  const isClass = ts.isClassLike(holder);
  const members = isClass ? holder.members : ts.isObjectLiteralExpression(holder) ? holder.properties : [];
  return members
    .map((node): CodeUnit => {
      const name = memberName(node.name);
      const declares = name === undefined ? [] : [name];
      const held = ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
      const isVisible = !isClass || hasModifier(node, ts.SyntaxKind.StaticKeyword);
      return { node, value: held ? unwrap(held) : node, declares, exports: isVisible ? declares : [] };
    })
    .filter(isWritten);
}

/** Returns false for an overload's signature and for a type. */
function isWritten({ node }: CodeUnit): boolean {
  if (ts.isFunctionLike(node)) return hasBody(node);
  return !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);
}

/** In a namespace any value matches. Elsewhere only a function or class does, since a field may have the name by chance. */
function findInside(holder: ts.Node, name: string): { unit: CodeUnit; path: string[] }[] {
  return membersOf(holder).flatMap((unit) => {
    const { value, exports } = unit;
    const [key] = exports;
    if (!value || key === undefined) return [];
    const mayBeWanted = ts.isModuleDeclaration(holder) || isFunctionOrClass(value);
    if (key === name && mayBeWanted && !ts.isModuleDeclaration(value)) return [{ unit, path: [key] }];
    return findInside(value, name).map((found) => ({ ...found, path: [key, ...found.path] }));
  });
}

/** Finds a function or class that is a static member of a class, or is inside a namespace or an object. */
function findMembers(file: CodeFile, name: string): Member[] {
  if (!file.tree.text.includes(name)) return [];
  return file.units.filter(isRuntime).flatMap((outer) => {
    const { value, declares, exports } = outer;
    const via = declares.length > 0 ? 'local' : 'export';
    const [holderName] = [...declares, ...exports];
    if (!value || holderName === undefined) return [];
    return findInside(value, name).map(({ unit, path }): Member => ({
      file,
      unit,
      holder: { file, unit: outer },
      binding: { module: file.path, via, name: holderName, members: path },
    }));
  });
}

/** A member, the other members that it uses directly or not, and those with no name, such as a constructor. */
export function withSiblings({ file, unit, holder }: Member): Site[] {
  const descendants = ({ value }: CodeUnit): CodeUnit[] =>
    (value ? membersOf(value) : []).flatMap((member) => {
      const isAround = member.node !== unit.node && ts.findAncestor(unit.node, (node) => node === member.node);
      return isAround ? descendants(member) : [member];
    });
  const parts = file.units.filter(
    (part) => part === holder.unit || part.declares.some((name) => holder.unit.declares.includes(name)),
  );
  const siblings = parts.flatMap(descendants).filter(({ node }) => node !== unit.node);
  const reached = new Set([unit, ...siblings.filter(({ declares }) => declares.length === 0)]);
  for (const { node } of reached) {
    walk(node, (inner) => {
      const name = memberName(inner);
      for (const sibling of siblings) if (name !== undefined && sibling.declares.includes(name)) reached.add(sibling);
    });
  }
  return [...reached].map((one) => ({ file, unit: one }));
}

const isCode = ({ unit }: Located): boolean => isFunctionOrClass(unit.value);

/**
 * The first of these that is not a stub, or else the first: a top-level declaration or export, the default export of a
 * file that has the wanted name, and a member of a class, namespace or object.
 */
export function locateAnswer(codebase: Codebase, wanted: Wanted): Located | Member | undefined {
  const first = locate(codebase, wanted);
  if (first && !isStub(first.unit, codebase.starter)) return first;
  const files = byPreference(codebase, wanted.home);
  const names = [wanted.name, ...wanted.aliases];
  const others = [
    ...files.flatMap((file) => names.flatMap((name) => findIn(codebase, file, name) ?? [])),
    ...files
      .filter(({ path }) => names.some((name) => name.toLowerCase() === plainName(path).replace(/[-_]/g, '')))
      .flatMap((file) => defaultExportOf(codebase, file) ?? [])
      .filter(isCode),
    ...files.flatMap((file) => names.flatMap((name) => findMembers(file, name))),
  ].filter(({ unit }) => unit !== first?.unit);
  const all = first ? [first, ...others] : others;
  return all.length > 1 ? (all.find(({ unit }) => !isStub(unit, codebase.starter)) ?? all[0]) : all[0];
}

/** Finds a default export that has no name and that no file imports. It is tried when a subject is not found. */
export function locateNameless(codebase: Codebase, { home }: Wanted): Located | undefined {
  const imported = solutionFiles(codebase).flatMap(({ module }) => module.imports.map(([, path]) => path));
  return byPreference(codebase, home)
    .filter(({ path }) => !imported.includes(path))
    .flatMap((file) => defaultExportOf(codebase, file) ?? [])
    .find((site) => {
      const { value, declares } = site.unit;
      const hasName = declares.length > 0 || (value as ts.NamedDeclaration | undefined)?.name !== undefined;
      const isMade = value !== undefined && ts.isCallExpression(value);
      return !hasName && (isCode(site) || isMade);
    });
}
