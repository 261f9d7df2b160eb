// A question's `rules`, checked on the syntax tree of all the code that its subject reaches.
import { ts } from 'ts-morph';
import type { Problem } from '../model/problem.js';
import type { Rules } from '../model/spec.js';
import type { Codebase } from './codebase.js';
import type { Site } from './reach.js';
import { findRecursion } from './recursion.js';
import { lineOf, memberName, unwrap, walk } from './syntax.js';
import { isReference } from './free-names.js';
import { projectFor, projectPath } from './type-check.js';

const CONSTRUCTS: Record<string, string> = { loop: 'a loop', recursion: 'recursion', 'any-type': 'the type `any`' };

interface Code {
  nodes: ts.Node[];
  checker: ts.TypeChecker;
  /** Whether a declaration is the student's own work, and not something that they were given. */
  isOwn(declaration: ts.Node): boolean;
}

function constantText(node: ts.Expression, checker: ts.TypeChecker): string | undefined {
  const inner = unwrap(node);
  if (ts.isBinaryExpression(inner) && inner.operatorToken.kind === ts.SyntaxKind.PlusToken) {
    const parts = [inner.left, inner.right].map((part) => constantText(part, checker));
    return parts.includes(undefined) ? undefined : parts.join('');
  }
  if (ts.isStringLiteralLike(inner)) return inner.text;
  const declaration = ts.isIdentifier(inner) ? checker.getSymbolAtLocation(inner)?.valueDeclaration : undefined;
  const start =
    declaration && ts.isVariableDeclaration(declaration) && declaration.end <= inner.pos
      ? declaration.initializer
      : undefined;
  return start && constantText(start, checker);
}

/** `x instanceof Function` only asks about a type, and makes no code from a string. */
function namesType({ parent, text }: ts.Identifier): boolean {
  const isTest = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InstanceOfKeyword;
  return ts.isTypeReferenceNode(parent) || (isTest && text === 'Function');
}

/** The name that a node reads, the thing that it reads it from, and the symbol that this turns out to be. */
function use(
  node: ts.Node,
  checker: ts.TypeChecker,
): { name?: string; from?: ts.Node; symbol(): ts.Symbol | undefined } | undefined {
  const member = (name: string | undefined, from: ts.Node, typed: ts.Node = from): ReturnType<typeof use> => ({
    name,
    from,
    symbol: () =>
      checker
        .getTypeAtLocation(typed)
        .getNonNullableType()
        .getProperty(name ?? ''),
  });
  if (ts.isPropertyAccessExpression(node)) return member(node.name.text, unwrap(node.expression));
  if (ts.isElementAccessExpression(node))
    return member(constantText(node.argumentExpression, checker), unwrap(node.expression));
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    return member(
      memberName(node.propertyName ?? node.name),
      node.parent.parent.initializer ?? node.parent,
      node.parent,
    );
  }
  if (ts.isImportSpecifier(node) && node.propertyName) return { name: node.propertyName.text, symbol: () => undefined };
  if (!ts.isIdentifier(node) || !isReference(node) || namesType(node)) return undefined;
  const symbol = (): ts.Symbol | undefined => {
    const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
    const found = isShorthand
      ? checker.getShorthandAssignmentValueSymbol(node.parent)
      : checker.getSymbolAtLocation(node);
    return found && found.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(found) : found;
  };
  return { name: node.text, symbol };
}

/** A type may claim a method that is really a built-in one; only code that defines it makes it the student's. */
function isDefinedBy(code: Code, node: ts.Node, symbol: ts.Symbol | undefined): boolean {
  const isCalled = ts.isCallExpression(node.parent) && node.parent.expression === node;
  return (symbol?.declarations ?? []).some(
    (declaration) =>
      code.isOwn(declaration) && !(isCalled && ts.isTypeElement(declaration) && !ts.isAccessor(declaration)),
  );
}

function findName(code: Code, rule: string, ownCounts: boolean): ts.Node | undefined {
  const [name, holder] = rule
    .split('.')
    .filter((part) => part !== 'prototype')
    .reverse();
  return code.nodes.find((node) => {
    const used = use(node, code.checker);
    if (!used || used.name !== name) return false;
    const isElsewhere = holder !== undefined && !rule.includes('.prototype.') && !used.from?.getText().endsWith(holder);
    return !isElsewhere && (ownCounts || !isDefinedBy(code, node, used.symbol()));
  });
}

function find(code: Code, rule: string, mode: 'forbid' | 'require', ownCounts: boolean): ts.Node | undefined {
  if (rule === 'loop') return code.nodes.find((node) => ts.isIterationStatement(node, false));
  if (rule === 'any-type') return code.nodes.find((node) => node.kind === ts.SyntaxKind.AnyKeyword);
  // Where types do not say whose method is called, the doubt goes to the student.
  if (rule === 'recursion') return findRecursion(code.nodes, code.checker, { guesses: mode === 'require' });
  return findName(code, rule, ownCounts);
}

/** Every node of the reached code, from the type checker's own copy of each file. */
function reachedCode(codebase: Codebase, sites: Site[]): Code {
  const program = projectFor(codebase).getProgram().compilerObject;
  const nodes: ts.Node[] = [];
  const ownTrees = new Set<ts.Node>();
  for (const file of codebase.files) {
    const tree = program.getSourceFile(projectPath(file.path));
    const spans = sites.filter((site) => site.file === file).map(({ unit }) => unit.node);
    if (!tree) continue;
    ownTrees.add(tree);
    walk(tree, (node) => {
      if (spans.some(({ pos, end }) => pos <= node.pos && node.end <= end)) nodes.push(node);
      return spans.some(({ pos, end }) => pos < node.end && node.pos < end);
    });
  }
  const isOwn = (declaration: ts.Node): boolean =>
    ownTrees.has(declaration.getSourceFile()) &&
    !(ts.getCombinedModifierFlags(declaration as ts.Declaration) & ts.ModifierFlags.Ambient);
  return { nodes, checker: program.getTypeChecker(), isOwn };
}

/** `solutionNames` are the reference's own: a rule that names one means the student's version of it. */
export function findBreach(
  codebase: Codebase,
  sites: Site[],
  rules: Rules,
  solutionNames: string[],
): Problem | undefined {
  const code = reachedCode(codebase, sites);
  const inWords = (rule: string): string =>
    Object.hasOwn(CONSTRUCTS, rule) ? (CONSTRUCTS[rule] ?? '') : `\`${rule}\``;
  // Code inside a string cannot be checked, so where something is forbidden, running it is too.
  const forbidden = rules.forbid.length > 0 ? [...rules.forbid, 'eval', 'Function'] : [];
  for (const rule of forbidden) {
    const node = find(code, rule, 'forbid', solutionNames.includes(rule));
    if (!node) continue;
    const file = node.getSourceFile().fileName.slice(projectPath('').length);
    const line = lineOf(ts.isPropertyAccessExpression(node) ? node.name : node);
    return { place: { file, line }, message: `This question does not allow ${inWords(rule)}. Solve it another way.` };
  }
  const absent = rules.require.find((rule) => !find(code, rule, 'require', true));
  const [root] = sites;
  if (absent === undefined || !root) return undefined;
  const place = { file: root.file.path, line: lineOf(root.unit.node) };
  return { place, message: `This question asks you to use ${inWords(absent)}, and your code does not.` };
}
