// Reads what a file declares, imports and exports, from its syntax alone.
import { ts } from 'ts-morph';
import { assignedName, declaredNames, isTypeOnly } from './free-names.js';
import {
  boundNames,
  hasModifier,
  isAssignment,
  isFunctionOrClass,
  loadedSpecifier,
  memberName,
  unwrap,
} from './syntax.js';

/** A name that is imported from another file. The name `*` means the whole module. */
export interface Imported {
  specifier: string;
  name: string;
}

/** A top-level piece of code that can be used without the rest of its file. */
export interface CodeUnit {
  /** A statement, one variable of one, or one member of an exported object. */
  node: ts.Node;
  /** The top-level names that it declares. */
  declares: string[];
  /** The names that it is exported as. `''` is `module.exports` itself. */
  exports: string[];
  /** The variable that it assigns to, as in `table[0] = …` or `Shape.prototype.area = …`, and the member. */
  completes?: { variable: string; member?: string };
  /** The function, class or other value that it defines. */
  value?: ts.Node;
  /** This is set if the unit only imports or re-exports a name of another file. */
  imported?: Imported;
}

function unit(node: ts.Node, parts: Partial<CodeUnit> = {}): CodeUnit {
  return { node, declares: [], exports: [], ...parts };
}

function importUnits(statement: ts.ImportDeclaration): CodeUnit[] {
  const specifier = (statement.moduleSpecifier as ts.StringLiteral).text;
  const imports = (local: ts.Identifier, name: string): CodeUnit =>
    unit(statement, { declares: [local.text], imported: { specifier, name } });
  const { name, namedBindings } = statement.importClause ?? {};
  const units = name ? [imports(name, 'default')] : [];
  if (!namedBindings) return units;
  if (ts.isNamespaceImport(namedBindings)) return [...units, imports(namedBindings.name, '*')];
  return [...units, ...namedBindings.elements.map((one) => imports(one.name, (one.propertyName ?? one.name).text))];
}

function exportUnits(statement: ts.ExportDeclaration): CodeUnit[] {
  const specifier = (statement.moduleSpecifier as ts.StringLiteral | undefined)?.text;
  const clause = statement.exportClause;
  if (!clause || ts.isNamespaceExport(clause)) {
    return [
      unit(statement, { exports: [clause?.name.text ?? '*'], imported: { specifier: specifier ?? '', name: '*' } }),
    ];
  }
  return clause.elements.map((one) => {
    const source = one.propertyName ?? one.name;
    const origin = specifier === undefined ? { value: source } : { imported: { specifier, name: source.text } };
    return unit(one, { exports: [one.name.text], ...origin });
  });
}

function variableUnits(declaration: ts.VariableDeclaration, isExported: boolean): CodeUnit[] {
  const { name } = declaration;
  const value = declaration.initializer && unwrap(declaration.initializer);
  const specifier = value && loadedSpecifier(ts.isAwaitExpression(value) ? value.expression : value);
  const named = (declares: string[], parts: Partial<CodeUnit>): CodeUnit =>
    unit(declaration, { declares, exports: isExported ? declares : [], ...parts });
  if (specifier === undefined) return [named(boundNames(name), ts.isIdentifier(name) ? { value } : {})];
  if (!ts.isObjectBindingPattern(name)) return [named(boundNames(name), { imported: { specifier, name: '*' } })];
  return name.elements.map((element) =>
    named(boundNames(element.name), {
      imported: { specifier, name: memberName(element.propertyName ?? element.name) ?? '*' },
    }),
  );
}

/** What `a = b = …` assigns. */
function lastOfChain(expression: ts.Expression): ts.Expression {
  const value = unwrap(expression);
  return isAssignment(value) ? lastOfChain(value.right) : value;
}

/** `export default …`, `export = …` or `module.exports = …`. The members of an object count as exports too. */
function wholeExportUnits(statement: ts.Statement, exported: ts.Expression, name: string): CodeUnit[] {
  const value = lastOfChain(exported);
  if (!ts.isObjectLiteralExpression(value)) {
    const own = ts.isFunctionExpression(value) || ts.isClassExpression(value) ? value.name?.text : undefined;
    return [unit(statement, { exports: own ? [name, own] : [name], value })];
  }
  return value.properties.map((member) => {
    const held = ts.isPropertyAssignment(member) ? unwrap(member.initializer) : member;
    const exports = [memberName(member.name) ?? '*'];
    return unit(member, { exports, value: ts.isShorthandPropertyAssignment(member) ? member.name : held });
  });
}

/** `a.b['c']` as `['a', 'b', 'c']`, with `''` for a key that is computed. At the top level, `this` is `exports`. */
function accessPath(expression: ts.Expression): string[] {
  const node = unwrap(expression);
  if (ts.isPropertyAccessExpression(node)) return [...accessPath(node.expression), node.name.text];
  if (node.kind === ts.SyntaxKind.ThisKeyword) return ['exports'];
  if (!ts.isElementAccessExpression(node)) return [ts.isIdentifier(node) ? node.text : ''];
  const key = node.argumentExpression;
  return [...accessPath(node.expression), ts.isStringLiteralLike(key) ? key.text : ''];
}

function assignmentUnits(statement: ts.Statement, { left, right }: ts.BinaryExpression): CodeUnit[] {
  const path = accessPath(left);
  const target = path.join('.').replace(/^module\.exports\b/, 'exports');
  if (target === 'exports') return wholeExportUnits(statement, right, '');
  const value = lastOfChain(right);
  const name = assignedName(statement);
  if (name !== undefined) return [unit(statement, { declares: [name], value })];
  if (/^exports\.[^.]+$/.test(target)) return [unit(statement, { exports: path.slice(-1), value })];
  const completes = { variable: path[0] ?? '', member: path.length > 1 ? path.at(-1) : undefined };
  return [unit(statement, { completes, value })];
}

export function unitsOf(statement: ts.Statement): CodeUnit[] {
  const isExported = hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  if (ts.isImportDeclaration(statement)) return importUnits(statement);
  if (ts.isExportDeclaration(statement)) return exportUnits(statement);
  if (ts.isExportAssignment(statement)) {
    return wholeExportUnits(statement, statement.expression, statement.isExportEquals ? '' : 'default');
  }
  if (ts.isImportEqualsDeclaration(statement) && ts.isExternalModuleReference(statement.moduleReference)) {
    const specifier = memberName(statement.moduleReference.expression) ?? '';
    return [unit(statement, { declares: [statement.name.text], imported: { specifier, name: '*' } })];
  }
  if (ts.isImportEqualsDeclaration(statement)) {
    const declares = [statement.name.text];
    return [unit(statement, { declares, exports: isExported ? declares : [], value: statement.moduleReference })];
  }
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap((declaration) => variableUnits(declaration, isExported));
  }
  if (ts.isExpressionStatement(statement) && isAssignment(statement.expression)) {
    return assignmentUnits(statement, statement.expression);
  }
  const declares = declaredNames(statement);
  const exports = hasModifier(statement, ts.SyntaxKind.DefaultKeyword) ? ['default'] : isExported ? declares : [];
  return [unit(statement, { declares, exports, value: declares.length + exports.length > 0 ? statement : undefined })];
}

export function outline(tree: ts.SourceFile): CodeUnit[] {
  return tree.statements.flatMap(unitsOf);
}

export function statementOf({ node }: CodeUnit): ts.Statement {
  return ts.findAncestor(node, (ancestor) => ts.isSourceFile(ancestor.parent)) as ts.Statement;
}

/** Whether a unit still has code once types are removed. */
export function isRuntime(unit: CodeUnit): boolean {
  return !isTypeOnly(statementOf(unit));
}

/** Whether a unit is run only for its effect, and declares no name. */
export function isAction(unit: CodeUnit): boolean {
  return unit.declares.length + unit.exports.length === 0;
}

/** Whether a unit's code runs while the file is loaded. A function's code does not. */
export function runsAtLoad(unit: CodeUnit): boolean {
  const { node, value } = unit;
  const isComputed = ts.isVariableDeclaration(node) && node.initializer !== undefined && !unit.imported;
  return isAction(unit) || (isComputed && !isFunctionOrClass(value));
}
