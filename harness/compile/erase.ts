// Most learners' files are JavaScript once their types are erased, and erasing is faster than TypeScript's emitter.
import { ts } from 'ts-morph';
import type { Edit } from './edit.js';
import { declaredNames, isTypeOnly } from './free-names.js';
import { hasBody, hasModifier, isAccess, walk, writeTarget } from './syntax.js';

const { SyntaxKind } = ts;

const TYPE_MODIFIERS = [
  SyntaxKind.AbstractKeyword,
  SyntaxKind.OverrideKeyword,
  SyntaxKind.PrivateKeyword,
  SyntaxKind.ProtectedKeyword,
  SyntaxKind.PublicKeyword,
  SyntaxKind.ReadonlyKeyword,
];

/** V8 may accept this syntax, but give it another meaning than the emitter does. */
const KINDS_TO_LEAVE = new Set([
  SyntaxKind.AccessorKeyword,
  SyntaxKind.Decorator,
  SyntaxKind.DefaultKeyword,
  SyntaxKind.EnumDeclaration,
  SyntaxKind.ExportAssignment,
  SyntaxKind.ExportDeclaration,
  SyntaxKind.ImportDeclaration,
  SyntaxKind.ImportEqualsDeclaration,
  SyntaxKind.ImportKeyword,
  SyntaxKind.ModuleDeclaration,
]);

/** HTML-style comments are valid only in a script, and unusual line breaks would be lost when types are erased. */
const TEXT_TO_LEAVE = /<!--|-->|\r(?!\n)|[\u2028\u2029]/;

const COMMENTS = /\/\/.*|\/\*[^]*?\*\//g;

const lineBreaksIn = (text: string): string => text.replace(/[^\n]+/g, '');

/** The parts of a declaration or call that may be only for the type checker. */
type Annotated = ts.Node &
  Partial<Pick<ts.PropertyDeclaration, 'type' | 'questionToken' | 'exclamationToken'>> &
  Partial<Pick<ts.SignatureDeclarationBase, 'typeParameters'> & Pick<ts.CallExpression, 'typeArguments'>>;

function isOnlyForTypes(node: ts.Node): boolean {
  if (ts.isStatement(node)) return isTypeOnly(node);
  if (!ts.isClassElement(node) || ts.isObjectLiteralExpression(node.parent)) return false;
  const isSignature = ts.isFunctionLike(node) && !hasBody(node);
  return isSignature || hasModifier(node, SyntaxKind.AbstractKeyword) || hasModifier(node, SyntaxKind.DeclareKeyword);
}

class Eraser {
  private readonly edits: Required<Edit>[] = [];
  private readonly exported: string[] = [];
  private readonly assigned = new Set<string>();
  private opening = '';
  private needsEmitter = false;

  constructor(private readonly tree: ts.SourceFile) {}

  erased(): string | undefined {
    walk(this.tree, (node) => !this.needsEmitter && this.visit(node));
    // The emitter updates an export at each assignment to its name, and erasing cannot do that.
    if (this.needsEmitter || this.exported.some((name) => this.assigned.has(name))) return undefined;
    const { text: source } = this.tree;
    // Every literal is an edit, so text between edits that looks like a comment really is one.
    const between = (start: number, end?: number): string =>
      source.slice(start, end).replace(COMMENTS, (comment) => ` ${lineBreaksIn(comment)}`);
    let [code, copied] = [this.opening, 0];
    for (const { start, end, text } of this.edits.sort((a, b) => a.start - b.start)) {
      if (start < copied) continue;
      code += between(copied, start) + text;
      copied = end;
    }
    return code + between(copied);
  }

  private erase(start: number, end: number, filler = ' '): void {
    this.edits.push({ start, end, text: filler + lineBreaksIn(this.tree.text.slice(start, end)) });
  }

  private append({ end }: ts.Node, text: string): void {
    this.edits.push({ start: end, end, text });
  }

  /** Returns false if the whole node was erased, so that its children are skipped. */
  private visit(node: ts.Node): boolean {
    if (ts.isIdentifier(node)) return false;
    if (isOnlyForTypes(node)) {
      this.erase(node.getStart(), node.end, ';');
      return false;
    }
    this.noteAssigned(node);
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node))
      this.edits.push({ start: node.getStart(), end: node.end, text: node.getText() });
    else if (ts.isAsExpression(node) || ts.isSatisfiesExpression(node)) this.eraseCast(node);
    else if (ts.isNonNullExpression(node)) this.erase(node.end - 1, node.end);
    else if (node.kind === SyntaxKind.ExportKeyword) this.rewriteExport(node);
    else if (ts.isHeritageClause(node) && node.token === SyntaxKind.ImplementsKeyword) this.erase(node.pos, node.end);
    else if (TYPE_MODIFIERS.includes(node.kind) && !ts.isParameter(node.parent)) this.erase(node.getStart(), node.end);
    else if (ts.isVariableDeclarationList(node)) this.needsEmitter ||= (node.flags & ts.NodeFlags.Using) !== 0;
    else if (KINDS_TO_LEAVE.has(node.kind)) this.needsEmitter = true;
    else if (!ts.isConditionalExpression(node) && !ts.isTypeAssertionExpression(node)) this.eraseAnnotations(node);
    return true;
  }

  private noteAssigned(node: ts.Node): void {
    const target = writeTarget(node);
    if (!target) return;
    walk(target, (part) => {
      if (ts.isIdentifier(part)) this.assigned.add(part.text);
      return !isAccess(part);
    });
  }

  private eraseAnnotations(node: Annotated): void {
    const { type, typeParameters, typeArguments, questionToken, exclamationToken } = node;
    const [mark, list] = [questionToken ?? exclamationToken, typeParameters ?? typeArguments];
    if (mark) this.erase(mark.end - 1, mark.end);
    if (type) this.erase(type.pos - 1, type.end);
    if (list) this.eraseList(node, list);
    // Without a semicolon, a field named `get` would join the next member.
    if (ts.isPropertyDeclaration(node)) this.append(node, ';');
  }

  private eraseList(node: ts.Node, list: ts.TextRange): void {
    const { text } = this.tree;
    const end = text.indexOf('>', list.end) + 1;
    const endsInComment = text.slice(list.end, end).includes('/');
    // A line break where `<T>` stood could end a `return`, and the next line could make a call of a bare `f<T>`.
    const isHazard = ts.isArrowFunction(node)
      ? text.slice(list.pos, node.parameters.pos).includes('\n')
      : ts.isExpressionWithTypeArguments(node) && !ts.isHeritageClause(node.parent);
    this.needsEmitter ||= endsInComment || isHazard;
    this.erase(list.pos - 1, end);
  }

  private eraseCast(cast: ts.AsExpression | ts.SatisfiesExpression): void {
    let { expression } = cast;
    while (ts.isAsExpression(expression) || ts.isSatisfiesExpression(expression)) expression = expression.expression;
    // In `a + b as number * c` the sum comes first.
    this.needsEmitter ||= ts.isBinaryExpression(expression) && ts.isBinaryExpression(cast.parent);
    // A bracket on the next line cannot continue a cast, but it would continue what is left.
    const endsStatement = ts.findAncestor(cast, ts.isStatement)?.end === cast.end;
    this.erase(cast.expression.end, cast.end, endsStatement ? ';' : ' ');
  }

  private rewriteExport(keyword: ts.Node): void {
    const { parent: statement } = keyword;
    const isChangeable = ts.isVariableStatement(statement) && !(statement.declarationList.flags & ts.NodeFlags.Const);
    this.needsEmitter ||= isChangeable || statement.parent !== this.tree;
    this.erase(keyword.getStart(), keyword.end, ';');
    if (ts.isVariableStatement(statement) && !isChangeable) {
      // The emitter makes it a member of `exports`, which is undefined until it is set, and never an error to read.
      const start = statement.declarationList.getStart();
      this.erase(start, start + 'const'.length, 'var');
    }
    const names = declaredNames(statement);
    this.exported.push(...names);
    const assignments = names.map((name) => `exports.${name} = ${name};`).join('');
    if (ts.isFunctionDeclaration(statement)) this.opening += assignments;
    else this.append(statement, `;${assignments}`);
  }
}

/**
 * The file as CommonJS without comments, with every line where it was. Undefined if it needs TypeScript's emitter. What
 * else only the emitter can compile, such as a parameter property, is left in for the engine to refuse.
 */
export function eraseTypes(tree: ts.SourceFile, isEsModule: boolean): string | undefined {
  const code = TEXT_TO_LEAVE.test(tree.text) ? undefined : new Eraser(tree).erased();
  const opening = isEsModule ? '"use strict";Object.defineProperty(exports, "__esModule", { value: true });' : '';
  return code === undefined ? undefined : opening + code;
}
