// Finds the code that some other code uses, across files and down to the members of an object literal.
import { ts } from 'ts-morph';
import { freeIdentifiers } from '../free-names.js';
import { type CodeUnit, outline, statementOf } from '../outline.js';
import { loadedSpecifier, memberName, nodesIn, outermost, unwrap, walk } from '../syntax.js';

/** The file that an import means, if it is one of those that are followed. */
export type FindImport = (from: ts.SourceFile, specifier: string) => ts.SourceFile | undefined;

const outlines = new WeakMap<ts.SourceFile, CodeUnit[]>();

export function unitsOf(tree: ts.SourceFile): CodeUnit[] {
  if (!outlines.has(tree)) outlines.set(tree, outline(tree));
  return outlines.get(tree) ?? [];
}

/** The members that are read from a value. For `cases` in `cases.shown.first`, this gives `[['shown', 'first']]`. */
function pathsAfter(node: ts.Node): string[][] {
  const inner = outermost(node);
  const { parent } = inner;
  if (ts.isVariableDeclaration(parent) && ts.isObjectBindingPattern(parent.name)) {
    return parent.name.elements.map(({ dotDotDotToken, propertyName, name }) => {
      const member = dotDotDotToken ? undefined : memberName(propertyName ?? name);
      return member === undefined ? [] : [member];
    });
  }
  const key = ts.isElementAccessExpression(parent) && parent.expression === inner && parent.argumentExpression;
  const written = key && ts.isStringLiteralLike(key) ? key.text : undefined;
  const member = ts.isPropertyAccessExpression(parent) ? parent.name.text : written;
  return member === undefined ? [[]] : pathsAfter(parent).map((path) => [member, ...path]);
}

/** Whether each member of an object literal has a written name, and works without the others. */
function canSplit(node: ts.Node): node is ts.ObjectLiteralExpression {
  if (!ts.isObjectLiteralExpression(node)) return false;
  const usesThis = nodesIn(node).some(({ kind }) => kind === ts.SyntaxKind.ThisKeyword);
  return !usesThis && node.properties.every(({ name }) => memberName(name) !== undefined);
}

export class CodeUsage {
  /** The nodes that are used with all that is in them. */
  readonly whole = new Set<ts.Node>();
  /** The nodes around those, files included. */
  readonly partial = new Set<ts.Node>();
  /** The declarations that are used, in the order in which they were found. */
  readonly declarations = new Set<CodeUnit>();
  /** The names that are globals, or come from files that are not followed. */
  readonly foreignNames = new Set<string>();
  private readonly followed = new Map<CodeUnit, Set<string>>();

  constructor(private readonly findImport: FindImport) {}

  touches(node: ts.Node): boolean {
    return this.whole.has(node) || this.partial.has(node);
  }

  use(node: ts.Node): this {
    if (this.whole.has(node)) return this;
    this.mark(node);
    return this.follow(node, node.getSourceFile());
  }

  /** Uses all of a file, and only as much of the files that it imports as it needs. */
  useFile(tree: ts.SourceFile): this {
    this.mark(tree);
    for (const unit of unitsOf(tree)) {
      const isObjectOfExports = unit.declares.length > 0 && ['*', 'default'].includes(unit.imported?.name ?? '');
      if (!isObjectOfExports) this.useUnit(unit, []);
    }
    return this;
  }

  /** Uses what a node refers to, as if the node stood in `tree`. */
  follow(node: ts.Node, tree: ts.SourceFile): this {
    for (const identifier of freeIdentifiers(node)) this.useIdentifier(identifier, tree);
    walk(node, (inner) => {
      const isBare = ts.isImportDeclaration(inner) && !inner.importClause;
      const imported = isBare ? this.findImport(tree, memberName(inner.moduleSpecifier) ?? '') : undefined;
      if (imported) this.partial.add(imported);
      const specifier = loadedSpecifier(inner);
      if (specifier !== undefined) for (const path of pathsAfter(inner)) this.useImport(tree, specifier, path);
    });
    return this;
  }

  useIdentifier(identifier: ts.Identifier, tree = identifier.getSourceFile()): this {
    for (const path of pathsAfter(identifier)) this.useName(tree, identifier.text, path);
    return this;
  }

  useName(tree: ts.SourceFile, name: string, members: string[]): this {
    const units = unitsOf(tree).filter(({ declares }) => declares.includes(name));
    for (const unit of units) this.useUnit(unit, members);
    if (units.length > 0) return this;
    this.foreignNames.add(name);
    if (name === 'module' && members[0] === 'exports') return this.useExport(tree, members.slice(1));
    return name === 'exports' ? this.useExport(tree, members) : this;
  }

  /** The first item of `path` names the export. With an empty path, every export is used. */
  useExport(tree: ts.SourceFile, path: string[]): this {
    const [name, ...members] = path;
    const exporting = unitsOf(tree).filter(({ exports }) => exports.length > 0);
    const named = exporting.filter(({ exports }) => name === undefined || exports.includes(name));
    for (const unit of named) this.useUnit(unit, members);
    if (named.length > 0) return this;
    // The members of an object that is exported as a whole count as exports.
    if (name === 'default') return this.useExport(tree, members);
    for (const unit of exporting) if (this.mayExport(unit, name ?? '')) this.useUnit(unit, path);
    return this;
  }

  /** Whether a name may come from a unit such as `export * from './other'` or `module.exports = cases`. */
  private mayExport(unit: CodeUnit, name: string, seen = new Set<CodeUnit>()): boolean {
    const { node, exports, imported } = unit;
    if (exports.includes(name) || exports.includes('')) return true;
    if (!exports.includes('*') || seen.has(unit)) return false;
    const other = imported && this.findImport(node.getSourceFile(), imported.specifier);
    return !other || unitsOf(other).some((inner) => this.mayExport(inner, name, seen.add(unit)));
  }

  private mark(node: ts.Node): void {
    this.whole.add(node);
    for (let outer = node.parent; outer; outer = outer.parent) this.partial.add(outer);
  }

  private useImport(from: ts.SourceFile, specifier: string, path: string[]): void {
    const tree = this.findImport(from, specifier);
    if (!tree) return void this.foreignNames.add(path[0] ?? '');
    this.partial.add(tree);
    this.useExport(tree, path);
  }

  private useUnit(unit: CodeUnit, members: string[]): void {
    const paths = this.followed.get(unit) ?? new Set();
    if (paths.has(JSON.stringify(members))) return;
    this.followed.set(unit, paths.add(JSON.stringify(members)));

    const { node, value, imported, declares } = unit;
    const tree = node.getSourceFile();
    if (imported) {
      if (declares.length === 0) this.mark(node);
      // The unit's node may import several names.
      walk(node, (inner) => {
        const isLocalName = ts.isIdentifier(inner) && (inner.parent as ts.NamedDeclaration).name === inner;
        if (isLocalName && declares.includes(inner.text)) this.mark(inner);
      });
      return this.useImport(tree, imported.specifier, imported.name === '*' ? members : [imported.name, ...members]);
    }
    if (ts.isObjectLiteralElement(node) && !canSplit(node.parent)) return void this.use(statementOf(unit));
    if (value && ts.isIdentifier(value) && declares.length === 0) {
      this.mark(node);
      return void this.useName(tree, value.text, members);
    }
    this.declarations.add(unit);
    if (ts.isVariableDeclaration(node) && node.type) this.use(node.type);
    this.useMember(node, value, members);
  }

  /** Uses one member of the object literal that `node` defines, or else all of `node`. */
  private useMember(node: ts.Node, value: ts.Node | undefined, [name, ...members]: string[]): void {
    const member = value && canSplit(value) && value.properties.findLast((one) => memberName(one.name) === name);
    if (!member) return void this.use(node);
    this.useMember(member, ts.isPropertyAssignment(member) ? unwrap(member.initializer) : undefined, members);
  }
}
