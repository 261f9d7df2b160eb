// This file turns code into the tokens of its syntax tree. It drops all that can be changed without understanding the
// code: names, comments, layout, types, the text of strings, and the choice between forms that mean the same.
import { ts } from 'ts-morph';
import type { SourceFile } from '../model/submission.js';

/** A unit is a top-level statement or a class's member. Each is compared by itself, so their order does not matter. */
export interface ComparedUnit {
  file: SourceFile;
  tokens: string[];
  /** The line of each token. */
  lines: number[];
  firstLine: number;
  lastLine: number;
}

const Kind = ts.SyntaxKind;

const SAME_AS: Partial<Record<ts.SyntaxKind, ts.SyntaxKind>> = {
  [Kind.EqualsEqualsToken]: Kind.EqualsEqualsEqualsToken,
  [Kind.ExclamationEqualsToken]: Kind.ExclamationEqualsEqualsToken,
  [Kind.NoSubstitutionTemplateLiteral]: Kind.StringLiteral,
  [Kind.PrivateIdentifier]: Kind.Identifier,
};

/** `a > b` is read as `b < a`. */
const MIRRORED: Partial<Record<ts.SyntaxKind, ts.SyntaxKind>> = {
  [Kind.GreaterThanToken]: Kind.LessThanToken,
  [Kind.GreaterThanEqualsToken]: Kind.LessThanEqualsToken,
};

/** Nodes that only wrap others. */
const WRAPPERS = new Set([
  Kind.AsExpression,
  Kind.Block,
  Kind.ExpressionStatement,
  Kind.NonNullExpression,
  Kind.ParenthesizedExpression,
  Kind.SatisfiesExpression,
  Kind.TypeAssertionExpression,
  Kind.VariableDeclarationList,
  Kind.VariableStatement,
]);

const NO_LOGIC = new Set([
  Kind.EmptyStatement,
  Kind.ExportDeclaration,
  Kind.ImportDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.TypeParameter,
]);

/** A student cannot rename `push` or `floor`, so these names tell solutions apart. */
const BUILT_IN_MEMBERS = new Set(
  [Array.prototype, String.prototype, Map.prototype, Set.prototype, Math, Object, JSON].flatMap((owner) =>
    Object.getOwnPropertyNames(owner),
  ),
);

export function unitsOf(file: SourceFile): ComparedUnit[] {
  const source = ts.createSourceFile(file.path, file.text, ts.ScriptTarget.Latest);
  const lineAt = lineFinder(file.text);
  return source.statements.flatMap(partsOf).map((node) => {
    const tokens: string[] = [];
    const lines: number[] = [];
    visit(node, (token, at) => {
      tokens.push(token);
      lines.push(lineAt(at.getStart(source)));
    });
    return { file, tokens, lines, firstLine: lineAt(node.getStart(source)), lastLine: lineAt(node.end) };
  });
}

/** Only line feeds count, as in the reports. The compiler's own count also breaks at U+2028. */
function lineFinder(text: string): (offset: number) => number {
  const lines = new Uint32Array(text.length + 1);
  for (let [at, line] = [0, 1]; at <= text.length; at++) {
    lines[at] = line;
    if (text[at] === '\n') line++;
  }
  return (offset) => lines[offset] ?? 1;
}

function partsOf(node: ts.Node): ts.Node[] {
  if (ts.isClassDeclaration(node)) return [...node.members];
  if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body))
    return node.body.statements.flatMap(partsOf);
  return [node];
}

type Emit = (token: string, at: ts.Node) => void;

function visit(node: ts.Node | undefined, emit: Emit): void {
  if (!node || NO_LOGIC.has(node.kind) || ts.isModifier(node) || isType(node)) return;
  const named = ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) ? node.initializer : undefined;
  if (named && ts.isFunctionLike(named)) return visit(named, emit);
  if (ts.isFunctionLike(node)) return visitFunction(node, emit);
  if (ts.isBinaryExpression(node)) {
    const mirrored = MIRRORED[node.operatorToken.kind];
    emit(kindToken(mirrored ?? node.operatorToken.kind), node);
    return (mirrored ? [node.right, node.left] : [node.left, node.right]).forEach((side) => visit(side, emit));
  }
  if (!WRAPPERS.has(node.kind)) emit(tokenOf(node), node);
  ts.forEachChild(node, (child) => visit(child, emit));
}

function isType(node: ts.Node): boolean {
  return ts.isTypeNode(node) && node.kind !== Kind.NullKeyword;
}

/** Function declarations, arrow functions and methods give the same tokens. */
function visitFunction(node: ts.SignatureDeclaration, emit: Emit): void {
  emit(kindToken(Kind.FunctionKeyword), node);
  for (const parameter of node.parameters) visit(parameter, emit);
  const { body } = node as ts.FunctionLikeDeclaration;
  if (body && !ts.isBlock(body)) emit(kindToken(Kind.ReturnStatement), body);
  visit(body, emit);
}

function kindToken(kind: ts.SyntaxKind): string {
  return `k${SAME_AS[kind] ?? kind}`;
}

function tokenOf(node: ts.Node): string {
  if (ts.isNumericLiteral(node)) return node.text;
  if (ts.isPropertyAccessExpression(node) && BUILT_IN_MEMBERS.has(node.name.text)) return node.name.text;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) return `unary ${node.operator}`;
  return kindToken(node.kind);
}
