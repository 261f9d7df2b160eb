import { ts } from 'ts-morph';
import type { SourceFile } from '../model/submission.js';
import { outline, type Unit } from './outline.js';
import { parse } from './syntax.js';

const NOT_WRITTEN = /not\s+(yet\s+)?(implemented|written)|unimplemented|\bto-?do\b|\bimplement\b/i;

const printer = ts.createPrinter({ removeComments: true });

function codeOf(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/[\s;]|^export\b/g, '')
    .replaceAll('"', "'");
}

function isUnwritten(node: ts.Node): boolean {
  if (ts.isClassLike(node)) {
    const methods = node.members.filter(ts.isFunctionLike);
    return node.members.length === 0 || (methods.length > 0 && methods.every(isUnwritten));
  }
  const body = ts.isFunctionLike(node) && 'body' in node ? node.body : undefined;
  if (!body || !ts.isBlock(body)) return false;
  // A kit's stub of a derived class calls `super` before it throws.
  const [first, ...rest] = body.statements;
  const statements = rest.length > 0 && first?.getText().startsWith('super(') ? rest : body.statements;
  return statements.every((statement) => ts.isThrowStatement(statement) && NOT_WRITTEN.test(statement.getText()));
}

/** Whether a function or class is empty, only says that it is not written, or is still as the starter files had it. */
export function isStub({ value, declares }: Unit, starter: SourceFile[]): boolean {
  if (!value) return false;
  if (isUnwritten(value)) return true;
  return starter
    .filter(({ text }) => declares.some((name) => text.includes(name)))
    .flatMap((file) => outline(parse(file)))
    .some((given) => given.value && given.declares[0] === declares[0] && codeOf(given.value) === codeOf(value));
}

export function isStarterFile(tree: ts.SourceFile, starter: SourceFile[]): boolean {
  const isEmpty = tree.statements.length === 0;
  return isEmpty || starter.some((file) => codeOf(parse(file)) === codeOf(tree));
}
