// Finds a function or class that is a static member of a class, or is inside a namespace or an object.
import { ts } from 'ts-morph';
import type { CodeFile } from './codebase.js';
import type { Located } from './locate.js';
import { type CodeUnit, isRuntime, unitsOf } from './outline.js';
import type { Site } from './reach.js';
import { hasModifier, isFunctionOrClass, memberName, unwrap, walk } from './syntax.js';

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
  if (ts.isFunctionLike(node)) return 'body' in node && node.body !== undefined;
  return !ts.isInterfaceDeclaration(node) && !ts.isTypeAliasDeclaration(node);
}

/** In a namespace any value matches. Elsewhere only a function or class does, since a field may have the name by chance. */
function find(holder: ts.Node, name: string): { unit: CodeUnit; path: string[] }[] {
  return membersOf(holder).flatMap((unit) => {
    const { value, exports } = unit;
    const [key] = exports;
    if (!value || key === undefined) return [];
    const mayBeWanted = ts.isModuleDeclaration(holder) || isFunctionOrClass(value);
    if (key === name && mayBeWanted && !ts.isModuleDeclaration(value)) return [{ unit, path: [key] }];
    return find(value, name).map((found) => ({ ...found, path: [key, ...found.path] }));
  });
}

export function findMembers(file: CodeFile, name: string): Member[] {
  if (!file.tree.text.includes(name)) return [];
  return file.units.filter(isRuntime).flatMap((outer) => {
    const { value, declares, exports } = outer;
    const via = declares.length > 0 ? 'local' : 'export';
    const [holderName] = [...declares, ...exports];
    if (!value || holderName === undefined) return [];
    return find(value, name).map(({ unit, path }): Member => ({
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
