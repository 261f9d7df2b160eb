// Finds the places where code changes a variable or an object that already exists.
import { ts } from 'ts-morph';
import { assignedName } from './free-names.js';
import { isOwnName, nameUse, type ReachedCode, symbolOf } from './name-use.js';
import { isInStandardLibrary } from './standard-library.js';
import {
  functionAround,
  isAccess,
  isAssignment,
  loadedSpecifier,
  nodesIn,
  outermost,
  unwrap,
  writeTarget,
} from './syntax.js';

interface Write {
  at: ts.Node;
  /** The variable, member or object that is changed. */
  target: ts.Expression;
  /** The built-in method or function that changes it. */
  method?: string;
}

const CHANGING_METHOD =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear|set(UTC)?(FullYear|Month|Date|Hours|Minutes|Seconds|Milliseconds|Time))$/;
const CHANGING_FUNCTION = /^(Object|Reflect)\.(assign|set|definePropert(y|ies)|deleteProperty|setPrototypeOf)$/;
/** These built-in methods return the object that they were called on. */
const RETURNS_ITS_OBJECT = /^(sort|reverse|fill|copyWithin|set|add)$/;
/** These built-in methods return a part of their object, or whatever a callback returned. */
const RETURNS_A_PART = /^(at|get|find|findLast|pop|shift|reduce|reduceRight|valueOf|call|apply|assign|deref)$/;

/** The expression that a chain starts from, such as `a` in `a.b[0].c()`. */
function baseOf(expression: ts.Expression): ts.Expression {
  const node = unwrap(expression);
  const goesOn = isAccess(node) || (ts.isCallExpression(node) && isAccess(node.expression));
  return goesOn ? baseOf(node.expression) : node;
}

function isImported(node: ts.Node, checker: ts.TypeChecker): boolean {
  const symbol = checker.getSymbolAtLocation(node);
  const { initializer } = (symbol?.valueDeclaration ?? {}) as Partial<ts.VariableDeclaration>;
  return !!((symbol?.flags ?? 0) & ts.SymbolFlags.Alias) || !!(initializer && loadedSpecifier(initializer));
}

/** The name of the built-in method that an expression reads. Without types, any method may be a built-in one. */
function builtInMethod(code: ReachedCode, node: ts.Expression): string | undefined {
  const use = isAccess(node) ? nameUse(node, code.checker) : undefined;
  if (!use || isOwnName(code, node, use)) return undefined;
  const declarations = use.symbol()?.declarations ?? [];
  if (declarations.length === 0) return isImported(baseOf(node), code.checker) ? undefined : use.name;
  const isBuiltIn = (declaration: ts.Node): boolean => code.isOwn(declaration) || isInStandardLibrary(declaration);
  return declarations.some(isBuiltIn) ? use.name : undefined;
}

function changeByCall(code: ReachedCode, call: ts.CallExpression): Write | undefined {
  const callee = unwrap(call.expression);
  const [first] = call.arguments;
  if (!isAccess(callee)) return undefined;
  if (CHANGING_FUNCTION.test(callee.getText())) return first && { at: callee, target: first, method: 'assign' };
  const isIndirect = ts.isPropertyAccessExpression(callee) && /^(call|apply|bind)$/.test(callee.name.text);
  const [access, target] = isIndirect ? [unwrap(callee.expression), first] : [callee, callee.expression];
  if (!CHANGING_METHOD.test(nameUse(access, code.checker)?.name ?? '')) return undefined;
  const method = builtInMethod(code, access);
  return method === undefined || !target ? undefined : { at: access, target, method };
}

function changeAt(code: ReachedCode, at: ts.Node): Write | undefined {
  const target = ts.isDeleteExpression(at) ? at.expression : writeTarget(at);
  if (target) return { at, target };
  return ts.isCallExpression(at) ? changeByCall(code, at) : undefined;
}

/** Whether an expression makes a new object, which no other code can have seen. */
function isNew(code: ReachedCode, expression: ts.Expression): boolean {
  const node = unwrap(expression);
  if (ts.isConditionalExpression(node)) return isNew(code, node.whenTrue) && isNew(code, node.whenFalse);
  if (ts.isBinaryExpression(node)) return isNew(code, node.left) && isNew(code, node.right);
  if (ts.isLiteralExpression(node) || ts.isArrayLiteralExpression(node) || ts.isObjectLiteralExpression(node))
    return true;
  if (!ts.isCallExpression(node)) return ts.isNewExpression(node) || ts.isFunctionLike(node);
  const callee = unwrap(node.expression);
  const method = builtInMethod(code, callee);
  if (method !== undefined && isAccess(callee))
    return RETURNS_ITS_OBJECT.test(method) ? isNew(code, callee.expression) : !RETURNS_A_PART.test(method);
  // A call is taken to return a new object, unless the student's function visibly returns one of its arguments.
  const { declaration } = code.checker.getResolvedSignature(node) ?? {};
  const body = declaration && 'body' in declaration ? declaration.body : undefined;
  const results =
    body && ts.isBlock(body) ? body.statements.filter(ts.isReturnStatement).map((one) => one.expression) : [body];
  const isParameter = (result: ts.Node | undefined): boolean =>
    !!result && ts.isIdentifier(result) && !!symbolOf(result, code.checker)?.declarations?.some(ts.isParameter);
  return results.length === 0 || !results.every(isParameter);
}

/** Whether code reorders its own copy, as in `const copy = [...items]; copy.sort()`, the older form of `toSorted`. */
function ordersOwnCopy(code: ReachedCode, { at, target, method }: Write): boolean {
  if (method !== 'sort' && method !== 'reverse') return false;
  const declaration = ts.isIdentifier(target) ? symbolOf(target, code.checker)?.valueDeclaration : undefined;
  if (!declaration || functionAround(declaration) !== functionAround(at)) return false;
  if (ts.isParameter(declaration) || ts.isBindingElement(declaration)) return declaration.dotDotDotToken !== undefined;
  return ts.isVariableDeclaration(declaration) && !!declaration.initializer && isNew(code, declaration.initializer);
}

function isConstructor(node: ts.Node | undefined): boolean {
  if (!node || ts.isConstructorDeclaration(node)) return node !== undefined;
  const isFunction = ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node);
  return isFunction && /^\p{Lu}/u.test(ts.getNameOfDeclaration(node)?.getText() ?? '');
}

/** Whether an assignment defines something: a field in a constructor, or an export or a function at the top level. */
function isDefinition({ at, target, method }: Write): boolean {
  const written = unwrap(target);
  const holder = method === undefined && isAssignment(at) && isAccess(written) ? unwrap(written.expression) : written;
  const around = functionAround(at);
  if (holder.kind === ts.SyntaxKind.ThisKeyword && isConstructor(around)) return (method ?? 'assign') === 'assign';
  if (/^(module\.)?exports$|^module$|\.prototype$/.test(holder.getText())) return true;
  return around === undefined && assignedName(outermost(at).parent) !== undefined;
}

function changesIn(code: ReachedCode): Write[] {
  return code.nodes.flatMap((node) => changeAt(code, node) ?? []);
}

export function findMutation(code: ReachedCode): ts.Node | undefined {
  const isHarmless = (change: Write): boolean =>
    isDefinition(change) || (change.method !== undefined && isNew(code, change.target)) || ordersOwnCopy(code, change);
  return changesIn(code).find((change) => !isHarmless(change))?.at;
}

/** The declarations of the variables that a target belongs to. There are several in `[a, b] = …`. */
function variablesOf(target: ts.Expression, checker: ts.TypeChecker): ts.Node[] {
  const names = nodesIn(baseOf(target)).filter(ts.isIdentifier);
  return names.flatMap((name) => symbolOf(name, checker)?.declarations ?? []);
}

/** The declarations of the variables that the code changes, itself or through a function that it hands them to. */
export function changedVariables(code: ReachedCode): ts.Node[] {
  const { checker, nodes } = code;
  const changed = new Set(changesIn(code).flatMap(({ target }) => variablesOf(target, checker)));
  for (const variable of changed) {
    if (!ts.isParameter(variable)) continue;
    const calls = nodes.filter(ts.isCallExpression);
    for (const call of calls.filter((one) => checker.getResolvedSignature(one)?.declaration === variable.parent)) {
      const argument = call.arguments[variable.parent.parameters.indexOf(variable)];
      const isObject = argument && checker.getTypeAtLocation(argument).flags & ts.TypeFlags.Object;
      for (const given of isObject ? variablesOf(argument, checker) : []) changed.add(given);
    }
  }
  return [...changed];
}

/** Whether a node inside a function changes anything but that function's own variables. */
export function changesOutside(code: ReachedCode, node: ts.Node, around: ts.Node): boolean {
  const change = changeAt(code, node);
  if (!change) return false;
  const isVariable = change.method === undefined && ts.isIdentifier(change.target);
  return !isVariable || variablesOf(change.target, code.checker).some((one) => functionAround(one) !== around);
}
