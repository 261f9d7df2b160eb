// Adds the step counter and the sandbox's other hooks to a file's text. No line moves.
import { ts } from 'ts-morph';
import type { TopLevelStatement } from '../model/program.js';
import { applyEdits, type Edit } from './edit.js';
import { assignedName, declaredNames, hoistedNames, isReference, isTypeOnly, namesBoundBy } from './free-names.js';
import { boundNames, hasBody, isFunctionOrClass, lineOf, nodesIn, walk } from './syntax.js';

const runtimeStatements = (tree: ts.SourceFile): ts.Statement[] => tree.statements.filter((one) => !isTypeOnly(one));

const varsIn = (tree: ts.SourceFile): string[] => runtimeStatements(tree).flatMap(hoistedNames);

function namesOf(statement: ts.Statement): string[] | string {
  if (ts.isImportEqualsDeclaration(statement) && ts.isEntityName(statement.moduleReference)) return statement.name.text;
  return assignedName(statement) ?? namesBoundBy(statement);
}

function topLevelNames(tree: ts.SourceFile): string[] {
  return [...new Set(runtimeStatements(tree).flatMap(namesOf))];
}

/** Outside strict mode, the rest of the file can see a function that is declared in a block. */
function functionsInBlocks(tree: ts.SourceFile): string[] {
  const nodes = nodesIn(tree, (node) => !isFunctionOrClass(node) && !ts.isExpression(node));
  return nodes.filter((node) => ts.isFunctionDeclaration(node) && node.parent !== tree).flatMap(declaredNames);
}

/** A `var` that has one of CommonJS's names starts with CommonJS's value, as `var module = module || {}` expects. */
function inheritedIn(tree: ts.SourceFile): string[] {
  const vars = varsIn(tree);
  return ['require', 'exports', 'module'].filter((name) => vars.includes(name));
}

/** The file's names that would hide something that the emitted code needs. They get the hooks' name as a suffix. */
function renamedIn(tree: ts.SourceFile): string[] {
  const declared = runtimeStatements(tree).flatMap(declaredNames);
  return [...['require', 'exports'].filter((name) => declared.includes(name)), ...inheritedIn(tree)];
}

/** Writes the code that runs before a file's own. The sandbox reads the file's top-level names through it. */
function openingCode(tree: ts.SourceFile, hooks: string, names: string[]): string {
  const vars = varsIn(tree);
  // A top-level call such as `var sum = sum(1, 2)` must not overwrite the function.
  const overwritten = tree.statements
    .filter(ts.isFunctionDeclaration)
    .flatMap(declaredNames)
    .filter((name) => vars.includes(name));
  const copies = [...inheritedIn(tree), ...overwritten].map((name) => `var ${name}${hooks} = ${name};`);
  const renamed = renamedIn(tree);
  const valueOf = (name: string): string => {
    if (renamed.includes(name)) return name + hooks;
    return overwritten.includes(name) ? `typeof ${name} === 'function' ? ${name} : ${name}${hooks}` : name;
  };
  const cases = [
    ...names.map((name) => `case "${name}": return [${valueOf(name)}];`),
    ...functionsInBlocks(tree).map(
      (name) => `case "${name}": return typeof ${name} === 'function' ? [${name}] : void 0;`,
    ),
  ];
  return `${copies.join('')}${hooks}.bind((${hooks}) => { switch (${hooks}) { ${cases.join(' ')} } });`;
}

export interface Instrumented {
  text: string;
  names: string[];
  statements: Pick<TopLevelStatement, 'line' | 'names'>[];
}

const SHORT_CIRCUITS = [ts.SyntaxKind.AmpersandAmpersandToken, ts.SyntaxKind.BarBarToken];

/** A name for the hooks that is nowhere in the file: not in a string, and not behind an escape such as `\u0024`. */
export function hooksName(tree: ts.SourceFile): string {
  let longest = (tree.text.match(/\$sm_*/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
  walk(tree, (node) => {
    if (ts.isIdentifier(node)) longest = Math.max(longest, /^\$sm(_*)/.exec(node.text)?.[0].length ?? 0);
  });
  return '$sm'.padEnd(longest + 1, '_');
}

function isDirective(statement: ts.Statement): boolean {
  return ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression);
}

/** The first position at which a statement can be inserted. It is after `'use strict'`, which must stay first. */
export function startOfCode(statements: readonly ts.Statement[], end: number): number {
  return statements.find((statement) => !isDirective(statement))?.getStart() ?? end;
}

function isCondition(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isIfStatement(parent) || ts.isWhileStatement(parent) || ts.isDoStatement(parent))
    return parent.expression === node;
  if (ts.isConditionalExpression(parent) || ts.isForStatement(parent)) return parent.condition === node;
  return ts.isExpression(node) && ts.isBinaryExpression(parent) && SHORT_CIRCUITS.includes(parent.operatorToken.kind);
}

function isRepeated(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isIterationStatement(parent, false)) return parent.statement === node;
  return hasBody(parent) && parent.body === node;
}

/** The text to insert after an identifier to rename it. In `{ exports }` the key stays as it is. */
function renaming(identifier: ts.Identifier, hooks: string): string {
  const { parent, text } = identifier;
  const isBound = ts.isBindingElement(parent) && parent.name === identifier;
  const isKeyToo =
    isBound && ts.isObjectBindingPattern(parent.parent) && !parent.propertyName && !parent.dotDotDotToken;
  if (isKeyToo || ts.isShorthandPropertyAssignment(parent)) return `: ${text}${hooks}`;
  if (ts.isExportSpecifier(parent)) {
    if (parent.parent.parent.moduleSpecifier) return '';
    return parent.propertyName ? (parent.propertyName === identifier ? hooks : '') : `${hooks} as ${text}`;
  }
  const isDeclared = ts.isVariableDeclaration(parent) || ts.isParameter(parent) || declaredNames(parent).includes(text);
  return isBound || isDeclared || isReference(identifier) ? hooks : '';
}

function innerEdits(tree: ts.SourceFile, hooks: string, nextBranch?: () => number): Edit[] {
  const step = `--${hooks}m.left < 0 && ${hooks}m.refill()`;
  const taken = renamedIn(tree);
  const edits: Edit[] = [];

  const visit = (node: ts.Node): void => {
    let closing = '';
    const surround = (before: string, after: string): void => {
      edits.push({ start: node.getStart(), text: before });
      closing = after + closing;
    };
    if (isRepeated(node)) {
      if (ts.isBlock(node)) edits.push({ start: startOfCode(node.statements, node.end - 1), text: `;${step};` });
      else if (ts.isArrowFunction(node.parent)) surround(`(${step}, `, ')');
      else surround(`{${step};`, '}');
    }
    if (nextBranch && isCondition(node)) surround(`${hooks}.branch(${nextBranch()}, (`, '))');
    if (nextBranch && ts.isStatement(node) && ts.isCaseClause(node.parent) && node.parent.statements[0] === node) {
      surround(`${hooks}.branch(${nextBranch()}, true);`, '');
    }
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) {
      edits.push({ start: node.getStart(), end: node.end, text: `${hooks}.meta` });
    }
    if (ts.isIdentifier(node) && taken.includes(node.text))
      edits.push({ start: node.end, text: renaming(node, hooks) });
    ts.forEachChild(node, visit);
    if (closing) edits.push({ start: node.end, text: closing });
  };
  ts.forEachChild(tree, visit);
  return edits;
}

export function runsAtLoad(statement: ts.Statement): boolean {
  const isInert = ts.isFunctionDeclaration(statement) || ts.isEmptyStatement(statement) || isTypeOnly(statement);
  return !isInert && !ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement);
}

/** The parts of a statement that can be skipped one by one: each variable of `const a = …, b = …`, or else all of it. */
export function partsOf(
  statement: ts.Statement,
): (Instrumented['statements'][number] & { node: ts.Node; opening: Edit })[] {
  const opening = { start: statement.getStart(), text: '' };
  if (!ts.isVariableStatement(statement))
    return [{ node: statement, opening, line: lineOf(statement), names: namesBoundBy(statement) }];
  const { declarations } = statement.declarationList;
  // The keywords are read one by one, since a comment or a line break between them must not be repeated.
  const keywords = [...(statement.modifiers ?? []), ...statement.declarationList.getChildren().slice(0, -1)];
  const text = keywords.map((keyword) => `${keyword.getText()} `).join('');
  return declarations.map((declaration, index) => ({
    node: declaration,
    opening: index === 0 ? opening : { start: declaration.pos - 1, end: declaration.pos, text },
    line: lineOf(index === 0 ? statement : declaration),
    names: boundNames(declaration.name),
  }));
}

/** `nextBranch` numbers the conditions, where branches are to be recorded. */
export function instrument(tree: ts.SourceFile, hooks: string, nextBranch?: () => number): Instrumented {
  const names = topLevelNames(tree);
  const start = startOfCode(tree.statements, tree.text.length);
  const isPastLastLine = start === tree.text.length;
  const opening: Edit = { start, text: `${isPastLastLine ? '\n' : ''};${openingCode(tree, hooks, names)}` };

  const statements: Instrumented['statements'] = [];
  const markers: Edit[] = [];
  let isMarked = false;
  for (const statement of tree.statements.filter(({ end }) => end > start)) {
    const parts = runsAtLoad(statement) ? partsOf(statement) : [];
    if (parts.length === 0 && isMarked) markers.push({ start: statement.getStart(), text: `;${hooks}.at(-1);` });
    for (const { opening, line, names } of parts) {
      markers.push({ ...opening, text: `;${hooks}.at(${statements.length});${opening.text}` });
      statements.push({ line, names });
    }
    isMarked = parts.length > 0;
  }
  const closing: Edit = { start: tree.text.length, text: `\n;${hooks}.at(-1);` };

  // Edits at one position keep this order: the end of the previous statement, the marker, and the marked code.
  const inner = innerEdits(tree, hooks, nextBranch);
  const closes = ({ text }: Edit): boolean => /^[)}]/.test(text);
  const markerStarts = new Set(markers.map((marker) => marker.start));
  const isBeforeMarker = (edit: Edit): boolean => closes(edit) && markerStarts.has(edit.start);
  const edits = [
    ...inner.filter(isBeforeMarker),
    opening,
    ...markers,
    ...inner.filter((edit) => !isBeforeMarker(edit)),
    closing,
  ];
  return { text: applyEdits(tree.text, edits), names, statements };
}
