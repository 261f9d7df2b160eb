import type { BinaryExpression, Node, SourceFile, StringLiteral } from 'ts-morph';
import type { Constants } from '../model/signature.js';

const MOST_CONSTANTS = 100;
const LONGEST_STRING = 80;

/** These methods may treat a string as a list of characters, as in `'aeiou'.includes(letter)`. */
const HOLDERS_OF_CHARACTERS = /^(PropertyAccessExpression|VariableDeclaration|SpreadElement|NewExpression)$/;

export function topLevelDeclaration(file: SourceFile, name: string): Node | undefined {
  return file.getFunction(name) ?? file.getClass(name) ?? file.getVariableDeclaration(name);
}

/** The constants of a declaration, and of those in its file that it names. */
export function constantsReachedFrom(start: Node): Constants {
  const nodes = nodesReachedFrom(start);
  const ofKind = (kind: string): Node[] => nodes.filter((node) => node.getKindName() === kind);
  const ownCalls = ofKind('ThisKeyword').map((node) => node.getParentOrThrow().getText());
  const calls = ofKind('CallExpression').map((node) => `${node.getFirstChildOrThrow().getText()}()`);
  return {
    numbers: thresholds(ofKind('NumericLiteral')).slice(0, MOST_CONSTANTS),
    groups: groupsOf(nodes).slice(0, MOST_CONSTANTS),
    names: [
      ...new Set([
        ...ofKind('Identifier').map((node) => node.getText()),
        ...ownCalls,
        ...calls.filter((call) => /^\w+\(/.test(call)),
      ]),
    ],
  };
}

/** Error messages are left out. */
function nodesReachedFrom(start: Node): Node[] {
  const nodes: Node[] = [];
  const reached = new Set([start]);
  const names = new Set<string>();
  for (const declaration of reached) {
    declaration.forEachDescendant((node, traversal) => {
      if (node.getKindName() === 'ThrowStatement') return void traversal.skip();
      nodes.push(node);
      if (node.getKindName() !== 'Identifier' || names.has(node.getText())) return;
      names.add(node.getText());
      reached.add(topLevelDeclaration(start.getSourceFile(), node.getText()) ?? start);
    });
  }
  return nodes;
}

function thresholds(literals: Node[]): number[] {
  const valuesBeside = (operators: RegExp): number[] =>
    literals.filter((literal) => operators.test(operatorBeside(literal))).map(signedValue);
  const [factors, compared] = [valuesBeside(/^\*=?$/), valuesBeside(/^([<>]=?|[=!]==?|%=?)$/)];
  const values = new Set(literals.map(signedValue).filter(Number.isFinite));
  return [...values].filter((value) => compared.includes(value) || !factors.includes(value));
}

function operatorBeside(operand: Node): string {
  const parent = operand.getParentOrThrow();
  return parent.getKindName() === 'BinaryExpression' ? (parent as BinaryExpression).getOperatorToken().getText() : '';
}

function signedValue(literal: Node): number {
  const value = Number(literal.getText().replaceAll('_', ''));
  const parent = literal.getParentOrThrow();
  return parent.getKindName() === 'PrefixUnaryExpression' && parent.getText().startsWith('-') ? 0 - value : value;
}

function groupsOf(nodes: Node[]): string[][] {
  const groups = new Map<Node | string, Set<string>>();
  for (const node of nodes) {
    const [owner, texts] = membership(node) ?? [];
    if (!owner || !texts) continue;
    const short = texts.filter((text) => text !== '' && text.length <= LONGEST_STRING);
    groups.set(owner, new Set([...(groups.get(owner) ?? []), ...short].slice(0, MOST_CONSTANTS)));
  }
  return [...groups.values()].map((group) => [...group]).filter((group) => group.length > 0);
}

/** The group that a node adds strings to. A string that is only returned or printed is in none. */
function membership(node: Node): [owner: Node | string, texts: string[]] | undefined {
  const [kind, parent] = [node.getKindName(), node.getParentOrThrow()];
  if (kind === 'RegularExpressionLiteral') return [node, charactersListedIn(node.getText())];
  if (kind !== 'StringLiteral' && kind !== 'Identifier') return undefined;
  const text = kind === 'Identifier' ? node.getText() : (node as StringLiteral).getLiteralValue();
  const holder = parent.getKindName();
  if (holder === 'PropertyAssignment' && parent.getStart() === node.getStart())
    return [parent.getParentOrThrow(), [text]];
  if (kind === 'Identifier') return undefined;
  if (holder === 'CaseClause') return [parent.getParentOrThrow(), [text]];
  if (holder === 'ArrayLiteralExpression' || holder === 'CallExpression') return [parent, [text]];
  if (HOLDERS_OF_CHARACTERS.test(holder)) return [node, [...text]];
  if (!/^[=!]==?$/.test(operatorBeside(node))) return undefined;
  const { 0: left, 2: right } = parent.getChildren();
  const other = (left === node ? right : left)!.getText();
  return other.startsWith('typeof') ? undefined : [other, [text]];
}

/** The characters that a regular expression lists, such as `.?!` in `/[.?!]/`. */
function charactersListedIn(regex: string): string[] {
  const classes = [...regex.matchAll(/\[\^?((?:\\.|[^\]\\])+)\]/g)].map(([, inside]) => inside!);
  return [...classes.join('').replace(/\w-\w|\\\w|\\/g, '')];
}
