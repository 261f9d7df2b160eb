// Finds the type assertions in a suite's source, and the types and expressions that they are about.
import { ts } from 'ts-morph';
import { outline } from '../outline.js';
import { nodesIn } from '../syntax.js';

export const ASSERTION_FUNCTIONS = ['expectTypeOf', 'assertType'];

/** The matchers that ask whether one type fits another. A type with `any` in it fits too easily. */
const ASKS_IF_IT_FITS = /^(toExtend|toMatchTypeOf|toBeCallableWith|toBeConstructibleWith)$/;
/** The usual names of types that compare others, such as `Expect<Equal<A, B>>`. */
export const COMPARING_TYPE =
  /^(Expect|Assert|Same|(Not|Is|Type)?(Equal|Equals|Exact|Alike|Extends))(True|False|Type|Equal)?$/;

/** A type or an expression that an assertion is about. */
export interface Subject {
  node: ts.Node;
  /** The assertion, declaration or type that holds it. */
  check: ts.Node;
  /** Whether the check asks only if it fits another type. */
  mustFit?: boolean;
  /** The node is the part of an `expectTypeOf` chain before its matcher, whose type argument is the subject. */
  isChain?: true;
}

export const isNamedType = (node: ts.Node): node is ts.TypeReferenceNode | ts.TypeQueryNode =>
  (ts.isTypeReferenceNode(node) && !ts.isConstTypeReference(node)) || ts.isTypeQueryNode(node);

/** The call that starts each assertion. The function may be renamed in its import, or be taken from a namespace. */
export function assertionCalls(tree: ts.SourceFile): { call: ts.CallExpression; name: string }[] {
  const imported = new Map(outline(tree).map(({ declares, imported }) => [declares[0], imported?.name]));
  return nodesIn(tree)
    .filter(ts.isCallExpression)
    .flatMap((call) => {
      const callee = ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call.expression;
      const name = ts.isIdentifier(callee) ? (imported.get(callee.text) ?? callee.text) : '';
      return ASSERTION_FUNCTIONS.includes(name) ? { call, name } : [];
    });
}

/** The whole of a chain such as `expectTypeOf(f).returns.toBeString()`, given its start. */
export function chainFrom(node: ts.Node): ts.Node {
  const { parent } = node;
  const continues =
    (ts.isCallExpression(parent) || ts.isPropertyAccessExpression(parent)) && parent.expression === node;
  return continues ? chainFrom(parent) : node;
}

/** Whether a comment such as `@ts-expect-error` stands before the statement of a node. */
export function isUnderDirective(node: ts.Node): boolean {
  const statement = ts.findAncestor(node, (outer) => ts.isStatement(outer) && !ts.isBlock(outer));
  const before = statement?.getSourceFile().text.slice(statement.pos, node.getStart()) ?? '';
  return /@ts-(expect-error|ignore)/.test(before);
}

/** Inner types come first, so that a report names the smallest part that differs. */
function typesIn(check: ts.Node): Subject[] {
  return nodesIn(check)
    .filter(isNamedType)
    .sort((a, b) => a.end - b.end)
    .map((node) => ({ node, check }));
}

function subjectsOfAssertion({ call, name }: { call: ts.CallExpression; name: string }): Subject[] {
  const check = chainFrom(call);
  if (name === 'assertType')
    return [...typesIn(check), ...call.arguments.map((node) => ({ node, check, mustFit: true }))];
  const matcher = ts.isCallExpression(check) ? check.expression : check;
  if (!ts.isPropertyAccessExpression(matcher) || check === call) return [];
  const mustFit = ASKS_IF_IT_FITS.test(matcher.name.text);
  return [...typesIn(check), { node: matcher.expression, check, mustFit, isChain: true }];
}

/** `const n: number = value` and `value satisfies number` are assertions too, where every type error counts. */
function annotatedValue(check: ts.Node): Subject[] {
  const node =
    ts.isVariableDeclaration(check) && check.type
      ? check.initializer
      : ts.isSatisfiesExpression(check)
        ? check.expression
        : undefined;
  const acceptsAll = /^(any|unknown)$/.test((check as { type?: ts.Node }).type?.getText() ?? '');
  return node && !acceptsAll && !ts.isObjectLiteralExpression(node) && !ts.isFunctionLike(node)
    ? [{ node, check, mustFit: true }]
    : [];
}

export function subjectsIn(tree: ts.SourceFile, isStrict: boolean): Subject[] {
  const asserted = assertionCalls(tree).flatMap(subjectsOfAssertion);
  const known = new Set(asserted.map(({ node }) => node));
  const others = typesIn(tree).flatMap(({ node }) => {
    const check = ts.findAncestor(node, (outer) => ts.isVariableDeclaration(outer) || ts.isStatement(outer))!;
    return !known.has(node) && (isStrict || isUnderDirective(node)) ? { node, check } : [];
  });
  return [...asserted, ...others, ...(isStrict ? nodesIn(tree).flatMap(annotatedValue) : [])];
}

/** Whether a named type is the one under test, as `Last` is in `expectTypeOf<Last<T>>()` and in `Equal<Last<T>, 1>`. */
export function isUnderTest(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isIndexedAccessTypeNode(parent) || ts.isTypeOperatorNode(parent)) return isUnderTest(parent);
  if (ts.isCallExpression(parent))
    return parent.typeArguments?.[0] === node && parent.expression.getText() === 'expectTypeOf';
  return (
    ts.isTypeReferenceNode(parent) &&
    parent.typeArguments?.[0] === node &&
    COMPARING_TYPE.test(parent.typeName.getText())
  );
}
