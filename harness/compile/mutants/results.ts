// Functions that do not work their result out.
import { ts } from 'ts-morph';
import { type Change, changesOf } from './change.js';

/** An example of a function's question, as source text. */
export interface KnownCall {
  name: string;
  args: string;
  result: string;
}

export type FunctionWithBody = ts.FunctionLikeDeclaration & { body: ts.Node };

export function hasBody(node: ts.Node): node is FunctionWithBody {
  return ts.isFunctionLike(node) && 'body' in node && node.body !== undefined;
}

function plainValues(type: ts.TypeNode | undefined): string[] {
  if (!type) return ['undefined'];
  const name = ts.isTypeReferenceNode(type) ? type.typeName.getText() : type.getText();
  if (name === 'boolean' || ts.isTypePredicateNode(type)) return ['true', 'false'];
  if (name === 'number') return ['0'];
  if (name === 'string') return ["''"];
  return ts.isArrayTypeNode(type) || name === 'Array' ? ['[]'] : ['undefined'];
}

/** Whether the function already is no more than a constant, or nothing at all. */
function isTrivial({ body }: FunctionWithBody): boolean {
  return /^\{?\s*(return)?\s*(true|false|0|''|""|\[\]|undefined)?;?\s*\}?$/.test(body.getText());
}

function tableOf(node: FunctionWithBody, examples: KnownCall[]): string[] {
  const names = node.parameters.map(({ name, dotDotDotToken }) => (dotDotDotToken ? '...' : '') + name.getText());
  const given = `JSON.stringify([${names.join(', ')}])`;
  const rows = examples.map(({ args, result }) => `  if (${given} === JSON.stringify([${args}])) return ${result};\n`);
  const isPlain = node.parameters.every(({ name }) => ts.isIdentifier(name));
  return isPlain && names.length > 0 && rows.length > 0 ? [`{\n${rows.join('')}}`] : [];
}

export function resultChanges(node: FunctionWithBody, examples: KnownCall[]): Change[] {
  if (isTrivial(node) || ts.isConstructorDeclaration(node) || ts.isSetAccessor(node)) return [];
  const shown = node.parameters.length > 0 ? examples.slice(0, 1).map(({ result }) => result) : [];
  const constants = [...new Set([...plainValues(node.type), ...shown])].map((value) => `{ return ${value}; }`);
  return [
    ...changesOf(node.body, 'the result is always the same', constants),
    ...changesOf(node.body, 'only the examples work', tableOf(node, examples)),
  ];
}
