// Finds the functions and members that a report can send a student to.
import { ts } from 'ts-morph';
import type { NamedPlace } from '../model/results.js';
import type { Codebase, CodeFile } from './codebase.js';
import { freeIdentifiers } from './free-names.js';
import { isAction, isRuntime } from './outline.js';
import { placeOf, reach, type Site, sitesOf } from './reach.js';
import { hasBody, isAccess, isAssignment, lineOf, memberName, nodesIn, outermost, writeTarget } from './syntax.js';

export interface Definition extends NamedPlace {
  /** For a member of a class: the top-level variables that it reads and the class changes, and the members that change what it reads. */
  dependsOn?: string[];
}

const CHANGING_METHODS = /^(add|clear|delete|fill|pop|push|reverse|set|shift|sort|splice|unshift)$/;

/** A function's own name, or that of the variable or member that it is given to. */
export function functionName(node: ts.Node): string | undefined {
  if (ts.isConstructorDeclaration(node)) return 'constructor';
  const { parent } = outermost(node);
  const isHeld =
    ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent);
  const target = isAssignment(parent) ? parent.left : undefined;
  const holder = isHeld ? parent.name : target && ts.isPropertyAccessExpression(target) ? target.name : target;
  return memberName((node as ts.NamedDeclaration).name) ?? memberName(holder);
}

function fieldsIn(node: ts.Node): ts.PropertyAccessExpression[] {
  return nodesIn(node)
    .filter(ts.isPropertyAccessExpression)
    .filter(({ expression }) => expression.kind === ts.SyntaxKind.ThisKeyword);
}

/** Whether an expression, or something inside its value, is assigned or is changed by a method such as `push`. */
function isChanged(node: ts.Node): boolean {
  const whole = outermost(node);
  const { parent } = whole;
  if (!isAccess(parent) || parent.expression !== whole) return writeTarget(parent) === whole;
  const isMethod = ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent);
  return (isMethod && CHANGING_METHODS.test(parent.name.text)) || isChanged(parent);
}

/** Many questions may be about one class, so its members are listed once. */
const knownMembers = new WeakMap<ts.Node, Definition[]>();

function membersOf(file: CodeFile, holder: ts.ClassLikeDeclaration): Definition[] {
  const written = holder.members.filter((member) => !ts.isFunctionLike(member) || hasBody(member));
  const members = written.flatMap((node) => {
    const name = functionName(node);
    const mentions = [...fieldsIn(node), ...freeIdentifiers(node)];
    const namesOf = (some: typeof mentions): string[] => some.map((one) => ('name' in one ? one.name.text : one.text));
    return name === undefined
      ? []
      : { name, node, reads: namesOf(mentions), changes: namesOf(mentions.filter(isChanged)) };
  });
  const shared = sitesOf(file, ({ declares }) => members.some(({ changes }) => changes.includes(declares[0] ?? '')));
  const variables = shared.map((site) => ({ name: site.unit.declares[0] ?? '', place: placeOf(site) }));
  const defined = (name: string, node: ts.Node, reads: string[]): Definition => {
    const changers = members.filter(
      (other) => other.name !== 'constructor' && other.changes.some((one) => one === name || reads.includes(one)),
    );
    const dependsOn = [...variables.filter((one) => reads.includes(one.name)), ...changers].map((one) => one.name);
    return { name, place: { file: file.path, line: lineOf(node) }, dependsOn };
  };
  // A field need not be declared. The constructor's first mention of it then stands for it.
  const undeclared = written.filter(ts.isConstructorDeclaration).flatMap(fieldsIn);
  return [
    ...members.map(({ name, node, reads }) => defined(name, node, reads)),
    ...undeclared.map((field) => defined(field.name.text, field, [])),
    ...variables,
  ];
}

/** A function or class under the name that the question calls it by, and then the members of a class. */
export function definitionsAt(name: string, site: Site): Definition[] {
  const { value } = site.unit;
  const own = { name, place: placeOf(site) };
  if (!value || !ts.isClassLike(value)) return [own];
  if (!knownMembers.has(value)) knownMembers.set(value, membersOf(site.file, value));
  return [own, ...(knownMembers.get(value) ?? [])];
}

/**
 * Where a program's work starts. That is the function which leads to the most other code, if the top level only calls
 * it or does nothing at all. Otherwise it is the first top-level statement.
 */
export function programStart(codebase: Codebase, file: CodeFile): NamedPlace & { isNeverCalled?: true } {
  const actions = sitesOf(file, (unit) => isAction(unit) && isRuntime(unit));
  const called = actions.flatMap(({ unit }) => freeIdentifiers(unit.node)).map(({ text }) => text);
  const functions = sitesOf(
    file,
    ({ value, declares }) => value !== undefined && hasBody(value) && declares.length > 0,
  );
  const candidates = functions.filter(({ unit }) => actions.length === 0 || called.includes(unit.declares[0] ?? ''));
  const sizes = candidates.map((site) => reach(codebase, [site]).length);
  const main = actions.length <= 1 ? candidates[sizes.lastIndexOf(Math.max(...sizes))] : undefined;
  if (!main) return { name: file.path, place: actions[0] ? placeOf(actions[0]) : { file: file.path } };
  const [name = ''] = main.unit.declares;
  const isMentioned = file.units.some(
    ({ node }) => node !== main.unit.node && freeIdentifiers(node).some(({ text }) => text === name),
  );
  return { name, place: placeOf(main), isNeverCalled: isMentioned ? undefined : true };
}

/** The function that a function or class of this name is written inside, as happens when a closing brace is misplaced. */
export function nestedDefinition(files: CodeFile[], names: string[]): (NamedPlace & { outer: NamedPlace }) | undefined {
  for (const { path: file, tree } of files.filter(({ tree }) => names.some((name) => tree.text.includes(name)))) {
    for (const node of nodesIn(tree).filter((one) => hasBody(one) || ts.isClassLike(one))) {
      const name = functionName(node) ?? '';
      const outer = ts.findAncestor(node.parent, (one) => hasBody(one) && functionName(one) !== undefined);
      if (!outer || !names.includes(name)) continue;
      const outerPlace = { name: functionName(outer) ?? '', place: { file, line: lineOf(outer) } };
      return { name, place: { file, line: lineOf(node) }, outer: outerPlace };
    }
  }
  return undefined;
}
