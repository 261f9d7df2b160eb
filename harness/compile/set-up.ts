// Finds the top-level statements that set up something that a question uses, such as a table. In doubt, it includes one.
import { ts } from 'ts-morph';
import type { Diagnostic } from '../model/results.js';
import type { Codebase, CodeFile } from './codebase.js';
import { freeIdentifiers } from './free-names.js';
import { partsOf, runsAtLoad } from './instrument.js';
import { solutionFiles } from './locate.js';
import { isAction, isRuntime, type CodeUnit } from './outline.js';
import { reach, type Site, sitesOf } from './reach.js';
import { hasModifier } from './syntax.js';

export interface SetUpStatement {
  file: string;
  line: number;
  /** How the statement starts. */
  text: string;
  /** This is false if the statement touches what the question uses only through a function that it calls. */
  isDirect: boolean;
}

const LONGEST_QUOTE = 60;
const CHANGES_GLOBALS = /\.prototype\b(?!\.\w+\.(call|apply)\b)|\bglobal(This)?\b/;
const PRINTS = /^\s*console\s*\./;

const isFunction = ({ value }: CodeUnit): boolean => value !== undefined && ts.isFunctionLike(value);

/** Whether a unit is or fills in a value that a statement could change. */
function holdsState(unit: CodeUnit): boolean {
  const { node, value, imported } = unit;
  if (imported || isFunction(unit) || !isRuntime(unit) || ts.isExportSpecifier(node)) return false;
  if (value && ts.isClassLike(value))
    return value.members.some((one) => !ts.isFunctionLike(one) && hasModifier(one, ts.SyntaxKind.StaticKeyword));
  const isConstant = ts.isVariableDeclaration(node) && (node.parent.flags & ts.NodeFlags.Const) !== 0;
  if (isConstant && value && ts.isLiteralExpression(value)) return false;
  return !isAction(unit) || unit.completes !== undefined;
}

interface StatementPart extends Site {
  line: number;
}

/** The statements that could fail. A function's definition cannot, and a `console.log` is taken to only try code out. */
function partsIn(file: CodeFile): StatementPart[] {
  const definitions = new Set(file.units.filter(isFunction).map(({ node }) => node));
  return file.tree.statements
    .filter((statement) => runsAtLoad(statement) && !PRINTS.test(statement.getText()))
    .flatMap(partsOf)
    .filter(({ node }) => !definitions.has(node))
    .map(({ node, line }) => ({ file, line, unit: { node, declares: [], exports: [] } }));
}

function quote({ node }: CodeUnit): string {
  const text = node.getText().replace(/\s+/g, ' ');
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

const holds = (part: Site, { file, unit }: Site): boolean =>
  file === part.file && part.unit.node.pos <= unit.node.pos && unit.node.end <= part.unit.node.end;

/** A statement that only calls one of the `roots` is trying it out, and sets nothing up. */
export function setUpFor(codebase: Codebase, roots: Site[]): SetUpStatement[] {
  const parts = solutionFiles(codebase).flatMap(partsIn);
  if (parts.length === 0) return [];
  const needed = reach(codebase, roots);
  const state = new Set(needed.map(({ unit }) => unit).filter(holdsState));
  const avoided = roots.filter(({ unit }) => isFunction(unit));
  const mayChangeGlobals = codebase.files.some(({ tree }) => CHANGES_GLOBALS.test(tree.text));
  const changesGlobals = ({ unit }: Site): boolean => mayChangeGlobals && CHANGES_GLOBALS.test(unit.node.getText());
  const waiting = new Map(
    parts.map((part) => [part, state.size > 0 || mayChangeGlobals ? reach(codebase, [part], avoided) : []]),
  );
  const names = new Set([...state].flatMap(({ declares }) => declares));

  const found: SetUpStatement[] = [];
  // If a statement is needed, so are the statements that fill the variables which it reads.
  for (let count = -1; count < found.length;) {
    count = found.length;
    for (const [part, reached] of waiting) {
      const declares = needed.some((site) => holds(part, site));
      if (!declares && !reached.some((site) => state.has(site.unit) || changesGlobals(site))) continue;
      const isDirect = declares || freeIdentifiers(part.unit.node).some(({ text }) => names.has(text));
      found.push({ file: part.file.path, line: part.line, text: quote(part.unit), isDirect });
      waiting.delete(part);
      needed.push(...reached);
      for (const { unit } of reached) if (unit !== part.unit && holdsState(unit)) state.add(unit);
    }
  }
  return found;
}

/** The syntax error in a top-level statement that names a value which the roots use. */
export function brokenSetUp(codebase: Codebase, roots: Site[]): Diagnostic | undefined {
  if (codebase.files.every(({ broken }) => broken.length === 0)) return undefined;
  const pieces = reach(codebase, roots).flatMap(({ file, unit }) => {
    const names = holdsState(unit) ? unit.declares : [];
    return file.broken.filter(({ name, text }) => name === undefined && !PRINTS.test(text) && mentions(text, names));
  });
  return pieces[0]?.error;
}

export function mentions(text: string, names: string[]): boolean {
  return text.split(/[^\p{L}\d_$]+/u).some((word) => names.includes(word));
}

/** Like `setUpFor`, for code whose questions are not known, so that any declaration may be needed. */
export function setUpForAll(codebase: Codebase): SetUpStatement[] {
  const roots = solutionFiles(codebase).flatMap((file) => sitesOf(file, (unit) => !isAction(unit)));
  return setUpFor(codebase, roots);
}
