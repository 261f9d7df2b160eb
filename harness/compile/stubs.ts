import { ts } from 'ts-morph';
import type { SourceFile } from '../model/submission.js';
import { applyEdits, replacing } from './edit.js';
import { type CodeUnit, isAction, isRuntime, outline, statementOf } from './outline.js';
import { hasBody, isFunctionOrClass, parse } from './syntax.js';

const NOT_WRITTEN = /not\s+(yet\s+)?(implemented|written)|unimplemented|\bto-?do\b|\bimplement\b/i;

const printer = ts.createPrinter({ removeComments: true });

function codeOf(node: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/[\s;]|^export\b/g, '')
    .replaceAll('"', "'");
}

const textAfter = (node: ts.Node): string => node.getSourceFile().text.slice(node.end);

function isUnwritten(node: ts.Node): boolean {
  if (ts.isClassLike(node)) {
    const methods = node.members.filter(ts.isFunctionLike);
    return node.members.length === 0 || (methods.length > 0 && methods.every(isUnwritten));
  }
  if (ts.isIdentifier(node)) return node.text === 'undefined' && /^.*\/\/ Not implemented/.test(textAfter(node));
  const body = hasBody(node) ? node.body : undefined;
  if (!body || !ts.isBlock(body)) return false;
  // A kit's stub of a derived class calls `super` before it throws.
  const [first, ...rest] = body.statements;
  const statements = rest.length > 0 && first?.getText().startsWith('super(') ? rest : body.statements;
  return statements.every((statement) => ts.isThrowStatement(statement) && NOT_WRITTEN.test(statement.getText()));
}

/** Every question asks about the starter files, so each is parsed once. */
const knownUnits = new WeakMap<SourceFile, CodeUnit[]>();

function starterUnits(file: SourceFile): CodeUnit[] {
  const units = knownUnits.get(file) ?? outline(parse(file));
  knownUnits.set(file, units);
  return units;
}

/** Whether a function or class is empty, only says that it is not written, or is still as the starter files had it. */
export function isStub({ value, declares }: CodeUnit, starter: SourceFile[]): boolean {
  if (!value) return false;
  if (isUnwritten(value)) return true;
  // Printing code is slow, and written code cannot be the same as an unwritten function.
  const isAsGiven = (given: ts.Node): boolean =>
    !(hasBody(given) && isUnwritten(given)) && codeOf(given) === codeOf(value);
  return starter
    .filter(({ text }) => declares.some((name) => text.includes(name)))
    .flatMap(starterUnits)
    .some((given) => given.value && given.declares[0] === declares[0] && isAsGiven(given.value));
}

/** Whether a program's file is empty, holds only stubs, or is still as the starter files had it. */
export function isStubProgram(
  { tree, units }: { tree: ts.SourceFile; units: CodeUnit[] },
  starter: SourceFile[],
): boolean {
  const functions = units.filter(({ value }) => value && ts.isFunctionLike(value));
  const holdsOnlyStubs =
    functions.length > 0 && !units.some(isAction) && functions.every((unit) => isStub(unit, starter));
  return holdsOnlyStubs || tree.statements.length === 0 || starter.some((file) => codeOf(parse(file)) === codeOf(tree));
}

/** The file without each stub whose name it also declares with real code. The name stays exported if the stub was. */
export function withoutAnsweredStubs(tree: ts.SourceFile, starter: SourceFile[]): ts.SourceFile {
  const definitions = outline(tree).filter((unit) => {
    const { node, value, declares } = unit;
    const isAlone = !ts.isVariableDeclarationList(node.parent) || node.parent.declarations.length === 1;
    return (
      isFunctionOrClass(value) && isAlone && declares.length === 1 && !ts.isExpressionStatement(node) && isRuntime(unit)
    );
  });
  const edits = definitions.flatMap((unit) => {
    const [name] = unit.declares;
    const answer = definitions.find((other) => other !== unit && other.declares[0] === name && !isStub(other, starter));
    if (!answer || !isStub(unit, starter)) return [];
    const exports = unit.exports.filter((exported) => !answer.exports.includes(exported));
    const text = exports.map((exported) => `export { ${name} as ${exported} };`).join('');
    return replacing(statementOf(unit), `;${text}`);
  });
  return edits.length === 0 ? tree : parse({ path: tree.fileName, text: applyEdits(tree.text, edits) });
}
