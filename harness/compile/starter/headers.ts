// Writes what students may see of a function or class: how it is called, and nothing of how it works.
import { ts } from 'ts-morph';
import type { Codebase } from '../codebase.js';
import { freeIdentifiers } from '../free-names.js';
import { hasBody, hasModifier, isTypeScript, memberName } from '../syntax.js';
import { checkerNodeOf, programFor } from '../type-check.js';

/** The type that the compiler infers for a variable or parameter, or for what a function returns. */
export type Infer = (node: ts.Node) => string | undefined;

const { SyntaxKind } = ts;
const printer = ts.createPrinter({ removeComments: true });

export const UNWRITTEN = "{\n  throw new Error('Not implemented');\n}";

/** A node's code without its comments, indented by two. */
export function bare(node: ts.Node): string {
  const code = printer.printNode(ts.EmitHint.Unspecified, node, node.getSourceFile());
  const wasOneLine = !node.getText().includes('\n');
  if (wasOneLine && ts.isTypeNode(node))
    return code
      .replace(/(?<=\[)\n *|\n *(?=\])/g, '')
      .replace(/;\n *\}/g, ' }')
      .replace(/\n */g, ' ');
  return code.replace(/^ +/gm, (blanks) => blanks.slice(blanks.length / 2));
}

/** With `widens`, a literal type such as `42` is written as `number`, so that it does not give a value away. */
export function inferFor(codebase: Codebase, widens: boolean): Infer {
  return (node) => {
    if (!isTypeScript(node.getSourceFile().fileName)) return undefined;
    const program = programFor(codebase);
    const twin = checkerNodeOf(program, node);
    if (!twin) return undefined;
    const checker = program.getTypeChecker();
    const signature = ts.isFunctionLike(twin) ? checker.getSignatureFromDeclaration(twin) : undefined;
    const exact = signature?.getReturnType() ?? checker.getTypeAtLocation(twin);
    const type = widens ? checker.getBaseTypeOfLiteralType(exact) : exact;
    const flags = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType;
    const text = checker.typeToString(type, twin, flags);
    const givesAway =
      widens && type.getCallSignatures().length === 0 && /['\d]/.test(text.replace(/[\p{L}_$][\p{L}\d_$]*/gu, ''));
    return text.includes('import(') || givesAway ? undefined : text;
  };
}

export function annotation(node: ts.Node & { type?: ts.TypeNode }, infer: Infer): string {
  const type = node.type ? bare(node.type) : infer(node);
  return type === undefined ? '' : `: ${type}`;
}

function isPublic(node: ts.NamedDeclaration): boolean {
  const isHidden = hasModifier(node, SyntaxKind.PrivateKeyword) || hasModifier(node, SyntaxKind.ProtectedKeyword);
  return !isHidden && !/^[#_]/.test(memberName(node.name) ?? '');
}

function modifiersOf(node: ts.Node): string {
  const shown = [
    SyntaxKind.PublicKeyword,
    SyntaxKind.StaticKeyword,
    SyntaxKind.AbstractKeyword,
    SyntaxKind.OverrideKeyword,
    SyntaxKind.ReadonlyKeyword,
    SyntaxKind.AsyncKeyword,
  ];
  return shown
    .filter((kind) => hasModifier(node, kind))
    .map((kind) => `${ts.tokenToString(kind)} `)
    .join('');
}

/** A literal default value is part of the signature. A computed one is part of the solution, and is hidden. */
function parameterText(parameter: ts.ParameterDeclaration, index: number, infer: Infer): string {
  const { name, dotDotDotToken, questionToken, initializer, parent } = parameter;
  const isPlain = (node: ts.Node): boolean =>
    freeIdentifiers(node).length === 0 && !/=>|\bfunction\b/.test(node.getText());
  const shownName = ts.isIdentifier(name) || isPlain(name) ? bare(name) : `argument${index + 1}`;
  const start = (isPublic(parameter) ? modifiersOf(parameter) : '') + (dotDotDotToken ? '...' : '') + shownName;
  const type = annotation(parameter, infer);
  if (initializer && isPlain(initializer)) return `${start}${type} = ${bare(initializer)}`;
  const isLast = parent.parameters
    .slice(index + 1)
    .every((later) => later.initializer ?? later.questionToken ?? later.dotDotDotToken);
  const isOptional = questionToken ?? (initializer && type && isLast && ts.isIdentifier(name));
  return `${start}${isOptional ? '?' : ''}${type}`;
}

function typeParametersOf({ typeParameters }: ts.SignatureDeclaration | ts.ClassLikeDeclaration): string {
  return typeParameters ? `<${typeParameters.map(bare).join(', ')}>` : '';
}

/** What follows a function's name, up to its body. */
export function signatureOf(node: ts.SignatureDeclaration, infer: Infer): string {
  const parameters = node.parameters.map((parameter, index) => parameterText(parameter, index, infer));
  const result = ts.isConstructorDeclaration(node) || ts.isSetAccessor(node) ? '' : annotation(node, infer);
  return `${typeParametersOf(node)}(${parameters.join(', ')})${result}`;
}

const starOf = (node: ts.Node): string => ('asteriskToken' in node && node.asteriskToken ? '*' : '');

export function functionHeader(name: string, node: ts.SignatureDeclaration, infer: Infer): string {
  return `${modifiersOf(node)}function${starOf(node)} ${name}${signatureOf(node, infer)}`;
}

export function classHeader(name: string, node: ts.ClassLikeDeclaration): string {
  const heritage = (node.heritageClauses ?? []).map((clause) => ` ${bare(clause).trim()}`).join('');
  return `${modifiersOf(node)}class ${name}${typeParametersOf(node)}${heritage}`;
}

/** A public member's header, and whether the member has a body. */
export function memberHeader(member: ts.ClassElement, infer: Infer): { header: string; hasBody: boolean } | undefined {
  // A constructor is shown even if it is protected, since the stub of a derived class calls it.
  if (ts.isConstructorDeclaration(member) && hasModifier(member, SyntaxKind.ProtectedKeyword))
    return { header: `protected constructor${signatureOf(member, infer)}`, hasBody: member.body !== undefined };
  if (!isPublic(member)) return undefined;
  const name = member.name ? bare(member.name) : 'constructor';
  if (ts.isPropertyDeclaration(member)) {
    const { initializer, questionToken, type } = member;
    if (initializer && ts.isFunctionLike(initializer) && !type) {
      const lead = hasModifier(member, SyntaxKind.StaticKeyword) ? 'static ' : '';
      return { header: lead + modifiersOf(initializer) + name + signatureOf(initializer, infer), hasBody: true };
    }
    return {
      header: `${modifiersOf(member)}${name}${questionToken ? '?' : ''}${annotation(member, infer)}`,
      hasBody: false,
    };
  }
  if (!ts.isFunctionLike(member) || ts.isIndexSignatureDeclaration(member)) return undefined;
  const lead = ts.isGetAccessor(member) ? 'get ' : ts.isSetAccessor(member) ? 'set ' : starOf(member);
  return { header: modifiersOf(member) + lead + name + signatureOf(member, infer), hasBody: hasBody(member) };
}
