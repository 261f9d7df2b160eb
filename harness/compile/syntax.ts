import { ts } from 'ts-morph';
import type { SourceFile } from '../model/submission.js';

/** Old octal numbers and escapes: TypeScript refuses them, and Node runs them outside strict mode. */
const OCTAL_COMPLAINTS = new Set([1121, 1487, 1488, 1489]);

export function parse({ path, text }: SourceFile): ts.SourceFile {
  const options = { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const tree = ts.createSourceFile(path, text, options, true);
  if (ts.isExternalModule(tree) || !/\bawait\b/.test(text)) return tree;
  // Outside a module, a top-level `await (x)` is parsed as a call of a function named `await`.
  const setExternalModuleIndicator = (file: ts.SourceFile): void => {
    Object.assign(file, { externalModuleIndicator: true });
  };
  return ts.createSourceFile(path, text, { ...options, setExternalModuleIndicator }, true);
}

export const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

export function syntaxErrors(tree: ts.SourceFile): ts.DiagnosticWithLocation[] {
  // TypeScript's public API gives these diagnostics only for a whole program.
  const { parseDiagnostics } = tree as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
  return parseDiagnostics.filter(({ code }) => !OCTAL_COMPLAINTS.has(code)).sort((a, b) => a.start - b.start);
}

export function textOf(diagnostic: ts.Diagnostic): string {
  return ts.flattenDiagnosticMessageText(diagnostic.messageText, '\n');
}

export function lineAt(tree: ts.SourceFile, position: number): number {
  return tree.getLineAndCharacterOfPosition(position).line + 1;
}

export function lineOf(node: ts.Node): number {
  return lineAt(node.getSourceFile(), node.getStart());
}

/** Visits a node and all below it, in source order. Returning false skips a node's children. */
export function walk(node: ts.Node, visit: (node: ts.Node) => boolean | void): void {
  if (visit(node) !== false) ts.forEachChild(node, (child) => walk(child, visit));
}

/** A node and all below it, in source order. The children of a node are left out if `enters` refuses that node. */
export function nodesIn(root: ts.Node, enters: (node: ts.Node) => boolean = () => true): ts.Node[] {
  const nodes: ts.Node[] = [];
  walk(root, (node) => {
    nodes.push(node);
    return enters(node);
  });
  return nodes;
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node) ?? []).some((modifier) => modifier.kind === kind);
}

function isWrapper(node: ts.Node): node is ts.Expression & { expression: ts.Expression } {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  );
}

/** An expression without its brackets and type assertions. */
export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** An expression with its brackets and type assertions. */
export function outermost(node: ts.Node): ts.Node {
  return isWrapper(node.parent) ? outermost(node.parent) : node;
}

export function isAssignment(node: ts.Node): node is ts.AssignmentExpression<ts.EqualsToken> {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
}

/** Whether a node is an assignment with any operator, such as `=` or `+=`. */
export function isAnyAssignment(node: ts.Node): node is ts.AssignmentExpression<ts.AssignmentOperatorToken> {
  const kind = ts.isBinaryExpression(node) ? node.operatorToken.kind : ts.SyntaxKind.Unknown;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** What an assignment, a `++`, a `--` or the head of a loop writes to. */
export function writeTarget(node: ts.Node): ts.Expression | undefined {
  const { PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  if (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node))
    return node.operator === PlusPlusToken || node.operator === MinusMinusToken ? node.operand : undefined;
  if (ts.isForInStatement(node) || ts.isForOfStatement(node))
    return ts.isVariableDeclarationList(node.initializer) ? undefined : node.initializer;
  return isAnyAssignment(node) ? node.left : undefined;
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export type FunctionWithBody = ts.FunctionLikeDeclaration & { body: ts.Node };

export function hasBody(node: ts.Node): node is FunctionWithBody {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined;
}

export const functionAround = (node: ts.Node): ts.Node | undefined => ts.findAncestor(node.parent, ts.isFunctionLike);

export function isFunctionOrClass(
  node: ts.Node | undefined,
): node is ts.SignatureDeclaration | ts.ClassLikeDeclaration {
  return node !== undefined && (ts.isFunctionLike(node) || ts.isClassLike(node));
}

export function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

/** A member's name, where it is written out. */
export function memberName(name: ts.Node | undefined): string | undefined {
  if (name && ts.isComputedPropertyName(name))
    return ts.isStringLiteralLike(name.expression) ? name.expression.text : undefined;
  return name && (ts.isMemberName(name) || ts.isStringLiteralLike(name)) ? name.text : undefined;
}

/** The specifier of a `require('…')` or `import('…')`. */
export function loadedSpecifier(node: ts.Node): string | undefined {
  if (!ts.isCallExpression(node)) return undefined;
  const [specifier] = node.arguments;
  const callee = node.expression;
  const loads = callee.kind === ts.SyntaxKind.ImportKeyword || (ts.isIdentifier(callee) && callee.text === 'require');
  return loads && specifier && ts.isStringLiteralLike(specifier) ? specifier.text : undefined;
}
