// Checks a question's `rules` on the syntax tree of all the code that its subject reaches.
import { ts } from 'ts-morph';
import type { Requirements, Wanted } from '../model/needs.js';
import type { Problem } from '../model/problem.js';
import type { Codebase } from './codebase.js';
import { findMutation } from './mutation.js';
import { isOwnName, nameUse, type ReachedCode } from './name-use.js';
import { placeOf } from './reach.js';
import { reachedCode, type Start } from './reached-code.js';
import type { RecursiveCall } from './recursion-limit.js';
import { callOf, findRecursion } from './recursion.js';
import { lineOf } from './syntax.js';
import { projectPath } from './type-check.js';

export interface RuleCheck {
  breach?: Problem;
  /** If recursion is required, these are the calls that must be seen to run. */
  recursiveCalls?: RecursiveCall[];
}

interface Construct {
  inWords: string;
  find(code: ReachedCode): ts.Node | undefined;
}

/** These methods do the work of another method on a copy. A rule about either one applies to both. */
const COPYING_METHODS = new Map([
  ['sort', 'toSorted'],
  ['reverse', 'toReversed'],
  ['splice', 'toSpliced'],
]);

/** The keywords that can be rules. `catch`, `delete`, `finally` and `with` are names of methods, and count as names. */
const KEYWORDS =
  'if else switch case break continue return try throw const function class extends new this super enum async await yield typeof instanceof in'.split(
    ' ',
  );

/** The compiler's errors for a declaration that "implicitly has an 'any' type". */
const IMPLICIT_ANY_ERRORS = new Set([7005, 7006, 7008, 7010, 7011, 7013, 7018, 7019, 7022, 7023, 7024, 7031, 7034]);

/** Finds an implicit `any` that the compiler does not report, as in JavaScript or without `strict`. */
function isUntypedParameter(node: ts.Node, checker: ts.TypeChecker): boolean {
  if (!ts.isParameter(node) || node.type || node.initializer) return false;
  const isTypedByUse =
    ts.isExpression(node.parent) &&
    checker.getContextualType(node.parent)?.getNonNullableType().getCallSignatures().length;
  return !isTypedByUse && (checker.getTypeAtLocation(node).flags & ts.TypeFlags.Any) !== 0;
}

function findAny({ nodes, program, checker }: ReachedCode): ts.Node | undefined {
  const errors = [...new Set(nodes.map((node) => node.getSourceFile()))]
    .flatMap((tree) => program.getSemanticDiagnostics(tree))
    .filter(({ code }) => IMPLICIT_ANY_ERRORS.has(code));
  const hasError = (node: ts.Node): boolean =>
    errors.some(({ file, start }) => file === node.getSourceFile() && start === node.getStart());
  return nodes.find(
    (node) => node.kind === ts.SyntaxKind.AnyKeyword || hasError(node) || isUntypedParameter(node, checker),
  );
}

function findKeyword({ nodes, isOwn }: ReachedCode, keyword: string): ts.Node | undefined {
  const isIt = (token: ts.Node): boolean =>
    ts.SyntaxKind.FirstKeyword <= token.kind && token.kind <= ts.SyntaxKind.LastKeyword && token.getText() === keyword;
  // Each variable of a statement is reached separately, so the statement's keyword is checked for each.
  const tokensOf = (node: ts.Node): readonly ts.Node[] => {
    if (ts.isVariableDeclarationList(node) || ts.isTypeNode(node)) return [];
    if (!ts.isVariableDeclaration(node)) return [node, ...node.getChildren()];
    return ts.isVariableDeclarationList(node.parent) && isOwn(node) ? node.parent.getChildren() : [];
  };
  return nodes.find((node) => tokensOf(node).some(isIt));
}

export const CONSTRUCTS = new Map<string, Construct>([
  ['loop', { inWords: 'a loop', find: ({ nodes }) => nodes.find((node) => ts.isIterationStatement(node, false)) }],
  ['recursion', { inWords: 'recursion', find: (code) => findRecursion(code, { required: false })[0] }],
  ['any-type', { inWords: 'the type `any`, written or left for the compiler to assume', find: findAny }],
  [
    'mutation',
    { inWords: 'mutation (changing a variable, an array or an object after it is made)', find: findMutation },
  ],
  ...['let', 'var', ...KEYWORDS].map((word): [string, Construct] => [
    word,
    { inWords: `\`${word}\``, find: (code) => findKeyword(code, word) },
  ]),
]);

/** The parts of a rule such as `Math.max`. `Array.prototype.sort` has no holder: it is any value's `sort`. */
export function partsOfRule(rule: string): { name: string; holder?: string } {
  const [name = '', holder] = rule.split('.').reverse();
  return { name, holder: holder === 'prototype' ? undefined : holder };
}

function findName(code: ReachedCode, rule: string, ownCounts: boolean, allowed: string[] = []): ts.Node | undefined {
  const { name, holder } = partsOfRule(rule);
  const names = [name, COPYING_METHODS.get(name) ?? name].filter((one) => one === name || !allowed.includes(one));
  return code.nodes.find((node) => {
    if (rule === 'delete' && ts.isDeleteExpression(node)) return true;
    if (rule === 'catch' && ts.isCatchClause(node)) return true;
    const use = nameUse(node, code.checker);
    if (!use || !names.includes(use.name ?? '')) return false;
    const isElsewhere = holder !== undefined && !use.from?.getText().endsWith(holder);
    return !isElsewhere && ((ownCounts && use.name === name) || !isOwnName(code, node, use));
  });
}

const fileOf = (node: ts.Node): string => node.getSourceFile().fileName.slice(projectPath('').length);

const inWords = (rule: string): string => CONSTRUCTS.get(rule)?.inWords ?? `\`${rule}\``;

function forbiddenUse(rule: string, node: ts.Node): RuleCheck['breach'] {
  const shown = ts.isPropertyAccessExpression(node) ? node.name : node;
  const isCopying = shown.getText() === COPYING_METHODS.get(partsOfRule(rule).name);
  const what = isCopying ? `${inWords(rule)}, or \`${shown.getText()}\`, which does the same work` : inWords(rule);
  const cure = rule === 'any-type' ? 'Write a more exact type here.' : 'Solve it another way.';
  const place = { file: fileOf(node), line: lineOf(shown) };
  return { place, message: `This question does not allow ${what}. ${cure}` };
}

function spanOf(node: ts.Node): RecursiveCall {
  const whole = callOf(node) ?? node;
  return { file: fileOf(node), line: lineOf(node), start: whole.getStart(), end: whole.end, isCall: whole !== node };
}

/** `solutionNames` are the reference's own: a rule that names one means the student's version of it. */
export function checkRules(codebase: Codebase, start: Start, need: Requirements, solutionNames: Wanted[]): RuleCheck {
  const { rules: { forbid, require } = { forbid: [], require: [] }, subject, members } = need;
  const named = subject ? [subject.name, ...subject.aliases] : [];
  const code = reachedCode(codebase, { ...start, members: members && [...members, ...named] });
  const find = (rule: string, ownCounts: boolean): ts.Node | undefined =>
    CONSTRUCTS.has(rule) ? CONSTRUCTS.get(rule)?.find(code) : findName(code, rule, ownCounts, require);
  // Code inside a string cannot be checked. So if anything is forbidden, running a string as code is forbidden too.
  for (const rule of forbid.length > 0 ? [...forbid, 'eval', 'Function'] : []) {
    const isOfSolution = solutionNames.some(({ name }) => name === rule);
    const node = find(rule, isOfSolution);
    if (node) return { breach: forbiddenUse(rule, node) };
  }
  const calls = require.includes('recursion') ? findRecursion(code, { required: true }) : undefined;
  const absent = require.find((rule) => !(rule === 'recursion' ? calls?.[0] : find(rule, true)));
  const [root] = start.roots;
  if (absent === undefined || !root) return { recursiveCalls: calls?.map(spanOf) };
  const message = `This question asks you to use ${inWords(absent)}, and your code does not.`;
  return { breach: { place: placeOf(root), message } };
}
