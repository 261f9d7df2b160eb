import { ts } from 'ts-morph';
import { boundNames, isAssignment, isFunctionOrClass, nodesIn, unwrap } from './syntax.js';

export function isTypeOnly(statement: ts.Node): boolean {
  const isAmbient = ts.getCombinedModifierFlags(statement as ts.Declaration) & ts.ModifierFlags.Ambient;
  const isOverload = ts.isFunctionDeclaration(statement) && !statement.body;
  return ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement) || isOverload || isAmbient !== 0;
}

/** The names that a statement declares in the block around it. Imports are not counted. */
export function declaredNames(statement: ts.Node): string[] {
  if (ts.isVariableStatement(statement)) return declaredNames(statement.declarationList);
  if (ts.isVariableDeclarationList(statement)) return statement.declarations.flatMap(({ name }) => boundNames(name));
  const declares =
    ts.isFunctionDeclaration(statement) ||
    ts.isClassDeclaration(statement) ||
    ts.isEnumDeclaration(statement) ||
    ts.isModuleDeclaration(statement) ||
    ts.isInterfaceDeclaration(statement) ||
    ts.isTypeAliasDeclaration(statement);
  return declares && statement.name && ts.isIdentifier(statement.name) ? [statement.name.text] : [];
}

/** The name that a statement such as `add = (a, b) => a + b` or `globalThis.add = …` gives to a function or class. */
export function assignedName(statement: ts.Node): string | undefined {
  if (!ts.isExpressionStatement(statement) || !isAssignment(statement.expression)) return undefined;
  const { left, right } = statement.expression;
  if (!isFunctionOrClass(unwrap(right))) return undefined;
  if (ts.isIdentifier(left)) return left.text;
  const isGlobal = ts.isPropertyAccessExpression(left) && /^global(This)?$/.test(unwrap(left.expression).getText());
  return isGlobal ? left.name.text : undefined;
}

/** The `var`s in a node, which belong to the function around it however deep their block lies. */
export function hoistedNames(node: ts.Node): string[] {
  const sharesVars = (inner: ts.Node): boolean =>
    !ts.isFunctionLike(inner) && !ts.isExpression(inner) && !ts.isModuleDeclaration(inner);
  const lists = nodesIn(node, sharesVars).filter(ts.isVariableDeclarationList);
  return lists.filter(({ flags }) => !(flags & ts.NodeFlags.BlockScoped)).flatMap(declaredNames);
}

/** The names that a statement declares, with the `var`s in its blocks. */
export function namesBoundBy(statement: ts.Node): string[] {
  return [...declaredNames(statement), ...hoistedNames(statement)];
}

function namesInScopeOf(node: ts.Node): string[] {
  if (ts.isFunctionLike(node)) {
    const own = ts.isFunctionExpression(node) && node.name ? [node.name.text] : [];
    const body = 'body' in node && node.body ? hoistedNames(node.body) : [];
    return [...own, ...body, ...node.parameters.flatMap(({ name }) => boundNames(name))];
  }
  if (ts.isSourceFile(node)) return [...node.statements.flatMap(declaredNames), ...hoistedNames(node)];
  if (ts.isBlock(node) || ts.isModuleBlock(node)) return node.statements.flatMap(declaredNames);
  if (ts.isCaseBlock(node)) return node.clauses.flatMap(({ statements }) => statements.flatMap(declaredNames));
  if (ts.isCatchClause(node)) return node.variableDeclaration ? boundNames(node.variableDeclaration.name) : [];
  if (ts.isClassExpression(node)) return node.name ? [node.name.text] : [];
  const isLoop = ts.isForStatement(node) || ts.isForOfStatement(node) || ts.isForInStatement(node);
  return isLoop && node.initializer ? declaredNames(node.initializer) : [];
}

/** Whether an identifier reads a variable or type, and does not merely name a member, label or declaration. */
export function isReference(identifier: ts.Identifier): boolean {
  const parent = identifier.parent as ts.Node & Partial<Record<'name' | 'propertyName' | 'label', ts.Node>>;
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isQualifiedName(parent)) return parent.left === identifier;
  return parent.name !== identifier && parent.propertyName !== identifier && parent.label !== identifier;
}

/** The identifiers in a node that refer to something declared outside it. */
export function freeIdentifiers(root: ts.Node): ts.Identifier[] {
  const found: ts.Identifier[] = [];
  const scopes: Set<string>[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) {
      if (isReference(node) && !scopes.some((scope) => scope.has(node.text))) found.push(node);
      return;
    }
    const names = namesInScopeOf(node);
    if (names.length > 0) scopes.push(new Set(names));
    ts.forEachChild(node, visit);
    if (names.length > 0) scopes.pop();
  };
  visit(root);
  return found;
}
