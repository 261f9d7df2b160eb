import { ts } from 'ts-morph';
import { isTypeOnly } from '../free-names.js';
import type { CodeUnit } from '../outline.js';
import { isTypeScript, nodesIn } from '../syntax.js';
import type { TypeDeclaration } from '../types/find-type.js';
import {
  annotation,
  bare,
  classHeader,
  functionHeader,
  type Infer,
  memberHeader,
  signatureOf,
  UNWRITTEN,
} from './headers.js';

/** A derived class's constructor must call `super`. Its arguments are part of the solution, so placeholders stand in. */
function superCallIn(member: ts.ClassElement): string {
  const calls = nodesIn(member, (node) => !ts.isClassLike(node)).filter(ts.isCallExpression);
  const call = calls.find(({ expression }) => expression.kind === ts.SyntaxKind.SuperKeyword);
  if (!call || !ts.isConstructorDeclaration(member)) return '';
  const rest = member.parameters.find(({ dotDotDotToken }) => dotDotDotToken);
  const placeholders = call.arguments.map((argument) =>
    rest && argument.getText() === `...${rest.name.getText()}` ? argument.getText() : 'undefined!',
  );
  return `\n  super(${isTypeScript(member.getSourceFile().fileName) ? placeholders.join(', ') : ''});`;
}

function classStub(name: string, node: ts.ClassLikeDeclaration, infer: Infer): string {
  const members = node.members.flatMap((member) => {
    const shown = memberHeader(member, infer);
    if (!shown) return [];
    const { header } = shown;
    if (shown.hasBody) return `${header} ${UNWRITTEN.replace('{', () => `{${superCallIn(member)}`)}`;
    // The stub's constructor sets no field, which the compiler would otherwise report as an error.
    return `${ts.isPropertyDeclaration(member) && !/\b(static|abstract) /.test(header) ? header.replace(/^([\w$ ]+):/, '$1!:') : header};`;
  });
  return `${classHeader(name, node)} {\n${members.join('\n\n').replace(/^(?=.)/gm, '  ')}\n}`;
}

/**
 * A type that students write. Its constraints and defaults are part of the answer, and an optional parameter that no
 * test gives, such as an accumulator, would show the method.
 */
export function typeStub(node: TypeDeclaration, typeArguments = 0): string {
  const parameters = (node.typeParameters ?? [])
    .filter((parameter, index) => !parameter.default || index < typeArguments)
    .map((parameter) => parameter.name.text + (parameter.default ? ' = unknown' : ''));
  const header = node.name.text + (parameters.length > 0 ? `<${parameters.join(', ')}>` : '');
  return ts.isInterfaceDeclaration(node)
    ? `interface ${header} {\n  // Not implemented\n}`
    : `type ${header} = unknown; // Not implemented`;
}

/**
 * A top-level declaration without its body or value. `isAsked` means that students write it, and not that a type needs
 * it.
 */
export function declarationStub({ node, value }: CodeUnit, name: string, isAsked: boolean, infer: Infer): string {
  if (ts.isFunctionDeclaration(node) && !node.body) return `${functionHeader(name, node, infer)};`;
  if (ts.isEnumDeclaration(node) || (isTypeOnly(node) && ts.isStatement(node)))
    return bare(node).replace(/^export (default )?/, '');
  if (value && ts.isClassLike(value)) return classStub(name, value, infer);
  const declared = ts.isVariableDeclaration(node) && node.type ? `: ${bare(node.type)}` : '';
  if (value && ts.isFunctionLike(value)) {
    if (!declared) return `${functionHeader(name, value, infer)} ${UNWRITTEN}`;
    return `const ${name}${declared} = ${signatureOf(value, () => undefined)} => ${UNWRITTEN};`;
  }
  if (!isTypeScript(node.getSourceFile().fileName)) return `const ${name} = undefined; // Not implemented`;
  const type = annotation(node, infer);
  return isAsked ? `const ${name}${type} = undefined!; // Not implemented` : `declare const ${name}${type};`;
}
