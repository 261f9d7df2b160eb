// Chooses the pieces of a student's code that a trace shows, and describes each.
import { ts } from 'ts-morph';
import { cutText } from '../model/show.js';
import type { TraceSite } from '../model/trace.js';
import { declaredNames, freeIdentifiers, isTypeOnly } from './free-names.js';
import { functionName } from './places.js';
import {
  boundNames,
  hasBody,
  isAccess,
  isAnyAssignment,
  isFunctionOrClass,
  lineAt,
  lineOf,
  loadedSpecifier,
  nodesIn,
  outermost,
  writeTarget,
} from './syntax.js';

const LONGEST_CODE = 100;
const LONGEST_PART = 40;
const MOST_VARIABLES = 8;
const MOST_BRANCH_TEXTS = 20;

const { AmpersandAmpersandToken, BarBarToken, SuperKeyword, ThisKeyword } = ts.SyntaxKind;

/** Whether a statement does its own work, and neither holds other statements nor only defines a function. */
export function isPlainStatement(node: ts.Node): boolean {
  if (ts.isExpressionStatement(node)) return !ts.isStringLiteral(node.expression);
  if (!ts.isVariableStatement(node)) return ts.isThrowStatement(node);
  const isWork = ({ initializer }: ts.VariableDeclaration): boolean =>
    !initializer || (!isFunctionOrClass(initializer) && loadedSpecifier(initializer) === undefined);
  return !isTypeOnly(node) && node.declarationList.declarations.some(isWork);
}

/** The expression whose value chooses what a statement does next. */
export function testedExpression(node: ts.Node): ts.Expression | undefined {
  if (ts.isForStatement(node)) return node.condition;
  const tests = ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node);
  return tests || ts.isSwitchStatement(node) ? node.expression : undefined;
}

/** Whether a node starts the name of the class in a `new`, where a call would be taken for the arguments. */
function startsNewTarget(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isNewExpression(parent)) return parent.expression === node;
  return isAccess(parent) && parent.expression === node && startsNewTarget(parent);
}

/** Whether an expression's value is worth showing by itself: a call, an item of a list, or one test of several. */
export function isPart(node: ts.Node, overridden: string[]): boolean {
  const isLookUp = ts.isElementAccessExpression(node) || ts.isCallExpression(node);
  if (!isLookUp && !ts.isBinaryExpression(node)) return false;
  const whole = outermost(node);
  const { parent } = whole;
  const isLogical = (one: ts.Node): boolean =>
    ts.isBinaryExpression(one) && [AmpersandAmpersandToken, BarBarToken].includes(one.operatorToken.kind);
  const isTest =
    (isLogical(parent) && !isLogical(node)) || (ts.isConditionalExpression(parent) && parent.condition === whole);
  const isRead =
    (ts.isBinaryExpression(parent) && !isAnyAssignment(parent)) ||
    (ts.isCallOrNewExpression(parent) && parent.expression !== whole) ||
    (isAccess(parent) && parent.expression === whole) ||
    (ts.isPrefixUnaryExpression(parent) && !writeTarget(parent)) ||
    (ts.isForOfStatement(parent) && parent.expression === whole) ||
    ts.isTemplateSpan(parent);
  if (!(isTest || (isLookUp && isRead)) || ts.isOptionalChain(node) || startsNewTarget(node)) return false;
  if (ts.isCallExpression(node) && (node.expression.kind === SuperKeyword || loadedSpecifier(node))) return false;
  return !nodesIn(node).some((inner) => ts.isIdentifier(inner) && overridden.includes(inner.text));
}

/** The nodes that run as part of a site. The statements inside it are sites of their own. */
function headOf(node: ts.Node): ts.Node[] {
  if (ts.isForOfStatement(node) || ts.isForInStatement(node)) return [node.initializer, node.expression];
  if (ts.isCatchClause(node)) return node.variableDeclaration ? [node.variableDeclaration] : [];
  return [testedExpression(node) ?? node];
}

function codeOf(kind: TraceSite['kind'], node: ts.Node): string {
  if (kind === 'end') return '}';
  if (kind === 'call' && hasBody(node)) {
    const name = functionName(node);
    const parameters = node.parameters.map((parameter) => parameter.name.getText()).join(', ');
    if (name !== undefined) return `call ${name}(${parameters})`;
    return ts.isBlock(node.body) ? `(${parameters}) => …` : `(${parameters}) => ${node.body.getText()}`;
  }
  if (kind === 'part' && ts.isCallExpression(node) && node.getWidth() > LONGEST_PART) {
    const { expression } = node;
    return `${ts.isPropertyAccessExpression(expression) ? `….${expression.name.text}` : expression.getText()}(…)`;
  }
  if (ts.isDoStatement(node)) return `while (${node.expression.getText()})`;
  const body = ts.isIfStatement(node)
    ? node.thenStatement
    : ts.isIterationStatement(node, false)
      ? node.statement
      : ts.isSwitchStatement(node)
        ? node.caseBlock
        : ts.isCatchClause(node)
          ? node.block
          : undefined;
  return node.getSourceFile().text.slice(node.getStart(), body?.pos ?? node.end);
}

function ownerOf(node: ts.Node): TraceSite['owner'] {
  const owner = ts.findAncestor(node, (one) => hasBody(one) && functionName(one) !== undefined);
  if (!owner) return undefined;
  return {
    name: functionName(owner) ?? '',
    firstLine: lineOf(owner),
    lastLine: lineAt(owner.getSourceFile(), owner.end),
  };
}

/** Gives a function that describes the file's sites. The names in `overridden` are never shown as variables. */
export function siteDescriber(
  tree: ts.SourceFile,
  overridden: string[],
): (kind: TraceSite['kind'], node: ts.Node) => TraceSite {
  const all = nodesIn(tree);
  const declarations = all.filter((node) => ts.isVariableDeclaration(node) || ts.isParameter(node));
  // Beginners often assign to a variable that they never declare.
  const assignedNames = all.flatMap((node) => writeTarget(node) ?? []).filter(ts.isIdentifier);
  const declared = new Set([...declarations.map(({ name }) => name), ...assignedNames].flatMap(boundNames));
  for (const name of overridden) declared.delete(name);
  // To read a getter is to run code, which a trace must not add.
  const getters = new Set(all.filter(ts.isGetAccessor).map(({ name }) => name.getText()));

  const mentionedIn = (root: ts.Node): string[] => {
    const fields = nodesIn(root, (node) => !ts.isFunctionLike(node) || ts.isArrowFunction(node))
      .filter(ts.isPropertyAccessExpression)
      .filter(({ expression, name }) => expression.kind === ThisKeyword && !getters.has(name.text))
      .map(({ name }) => `this.${name.text}`);
    return [...freeIdentifiers(root).flatMap(({ text }) => (declared.has(text) ? text : [])), ...fields];
  };
  const assignedIn = (root: ts.Node): string[] => {
    if (ts.isVariableDeclaration(root)) return boundNames(root.name);
    const target = writeTarget(ts.isExpressionStatement(root) ? root.expression : root);
    return (target ? [target.getText()] : declaredNames(root)).filter((name) => !overridden.includes(name));
  };
  const variablesOf = (kind: TraceSite['kind'], node: ts.Node): Pick<TraceSite, 'variables' | 'assigned'> => {
    if (kind === 'part') return { variables: [], assigned: [] };
    if ((kind === 'call' || kind === 'end') && hasBody(node)) {
      const variables = node.parameters.flatMap(({ name }) => boundNames(name)).filter((name) => name !== 'this');
      return { variables: variables.slice(0, MOST_VARIABLES), assigned: [] };
    }
    const mentioned = headOf(node).flatMap(mentionedIn);
    const assigned = headOf(node)
      .flatMap(assignedIn)
      .filter((name) => declared.has(name) || mentioned.includes(name));
    return { variables: [...new Set([...assigned, ...mentioned])].slice(0, MOST_VARIABLES), assigned };
  };

  return (kind, node) => ({
    kind,
    file: tree.fileName,
    line: kind === 'end' || ts.isDoStatement(node) ? lineAt(tree, node.end) : lineOf(node),
    code: cutText(codeOf(kind, node).replace(/\s*\n\s*/g, ' '), kind === 'part' ? LONGEST_PART : LONGEST_CODE),
    ...variablesOf(kind, node),
    owner: ownerOf(node),
    isCallback: kind === 'call' ? functionName(node) === undefined : undefined,
    branchTexts: ts.isIfStatement(node)
      ? nodesIn(node)
          .flatMap((inner) => (ts.isStringLiteralLike(inner) ? inner.text.trim() : []))
          .slice(0, MOST_BRANCH_TEXTS)
      : undefined,
  });
}
