// Finds the code that a question's rules apply to. Unlike `reach`, it leaves out unused methods and inner functions.
import { ts } from 'ts-morph';
import type { Codebase } from './codebase.js';
import { freeIdentifiers, isReference } from './free-names.js';
import { solutionFiles } from './locate.js';
import { changedVariables } from './mutation.js';
import type { ReachedCode } from './name-use.js';
import { runsAtLoad } from './outline.js';
import { nextSites, type Site, sitesOf } from './reach.js';
import { hasModifier, isAssignment, isFunctionOrClass, memberName, outermost, unwrap, walk } from './syntax.js';
import { checkerNodeOf, programFor, projectPath } from './type-check.js';

export interface Start {
  roots: Site[];
  avoided: Site[];
  /** The members that the tests use. Without them, any member of a root may be used. */
  members?: string[];
}

/** The language calls these members without naming them. */
const IMPLICIT_MEMBERS = ['toString', 'valueOf', 'toJSON', 'then', 'next', 'return', 'throw'];

const isCode = (node: ts.Expression | undefined): boolean => isFunctionOrClass(node && unwrap(node));

const isPlainClassMember = (node: ts.Node): boolean => ts.isClassLike(node.parent) && !node.parent.heritageClauses;

/** The name of a function or class that is declared inside a block. */
function innerName(node: ts.Node): string | undefined {
  const isFunction = ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node);
  if (isFunction) return node.name?.text;
  return ts.isVariableDeclaration(node) && isCode(node.initializer) ? memberName(node.name) : undefined;
}

/** The name of a method, an accessor, or a member that holds a function. */
function methodName(node: ts.Node, checker: ts.TypeChecker): string | undefined {
  if (isAssignment(node))
    return ts.isPropertyAccessExpression(node.left) && isCode(node.right) ? node.left.name.text : undefined;
  // An object that is handed to a call, as a proxy's handler is, may be used in any way.
  if (ts.isObjectLiteralElement(node) && ts.isCallOrNewExpression(outermost(node.parent).parent)) return undefined;
  if (ts.isMethodDeclaration(node) || ts.isAccessor(node)) return memberName(node.name);
  if (ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node))
    return isCode(node.initializer) ? memberName(node.name) : undefined;
  const isListed = ts.isShorthandPropertyAssignment(node);
  return isListed && checker.getTypeAtLocation(node.name).getCallSignatures().length > 0 ? node.name.text : undefined;
}

/** The object whose members a node uses without naming them, as `table[key]` and `Object.values(table)` do. */
function searchedObject(node: ts.Node): ts.Expression | undefined {
  if (ts.isElementAccessExpression(node) && !ts.isLiteralExpression(node.argumentExpression)) return node.expression;
  const isSearch = ts.isCallExpression(node) && /^(Object|Reflect)\./.test(node.expression.getText());
  return isSearch ? node.arguments[0] : undefined;
}

function holdsFunctions(type: ts.Type | undefined): boolean {
  return type !== undefined && type.getNonNullableType().getCallSignatures().length > 0;
}

/** Follows names from some sites. It enters a method or an inner function only once something uses its name. */
class ReachSearch {
  readonly nodes: ts.Node[] = [];
  readonly sites: Site[] = [];
  private readonly seen = new Set<ts.Node>();
  private readonly references: ts.Identifier[] = [];
  /** The names of the members that are used, each with the accesses that use it. */
  private readonly accesses = new Map<string, Set<ts.PropertyAccessExpression | undefined>>();
  private waiting: { isUsed: () => boolean; enter: () => void }[] = [];
  private usesAnyMember = false;

  constructor(
    private readonly codebase: Codebase,
    private readonly program: ts.Program,
    private readonly start: Start,
  ) {
    const given = codebase.settings.support.flatMap(({ text }) => text.match(/(?<=\.)[\w$]+(?=\()/g) ?? []);
    for (const name of [...IMPLICIT_MEMBERS, ...given, ...(start.members ?? [])]) this.useMember(name);
  }

  follow(sites: Site[]): this {
    for (const site of sites) this.enterSite(site);
    for (let ready; (ready = this.waiting.filter(({ isUsed }) => isUsed())).length > 0;) {
      const entered = new Set(ready);
      this.waiting = this.waiting.filter((one) => !entered.has(one));
      for (const { enter } of entered) enter();
    }
    return this;
  }

  private get checker(): ts.TypeChecker {
    return this.program.getTypeChecker();
  }

  private useMember(name: string | undefined, access?: ts.PropertyAccessExpression): void {
    if (name !== undefined) this.accesses.set(name, (this.accesses.get(name) ?? new Set<typeof access>()).add(access));
  }

  private enterSite(site: Site): void {
    const { file, unit } = site;
    if ([...this.start.avoided, ...this.sites].some((other) => other.unit === unit)) return;
    this.sites.push(site);
    const copy = checkerNodeOf(this.program, unit.node);
    if (!copy) return;
    const free = new Set<ts.Node>(freeIdentifiers(copy));
    const isRoot = this.start.roots.includes(site);
    const enter = (root: ts.Node): void => {
      const entered: ts.Node[] = [];
      walk(root, (node) => {
        const isUsed = node === root ? undefined : this.conditionFor(node, isRoot);
        if (isUsed) this.waiting.push({ isUsed, enter: () => enter(node) });
        else entered.push(node);
        return !isUsed;
      });
      for (const node of entered) this.note(node);
      const names = entered.filter((node) => free.has(node)) as ts.Identifier[];
      for (const next of nextSites(this.codebase, site, { names, nodes: entered })) this.enterSite(next);
    };
    const isAddedMethod = unit.completes?.member !== undefined && !isRoot && isCode(unit.value as ts.Expression);
    const isUsed = (): boolean => this.isMemberUsed(copy, unit.completes?.member ?? '');
    if (isAddedMethod && unit.completes?.member) this.waiting.push({ isUsed, enter: () => enter(copy) });
    else enter(copy);
    // A root that is a member of a class or a namespace can use the others.
    const home = ts.isModuleBlock(unit.node.parent) || ts.isClassLike(unit.node.parent) ? unit.node : undefined;
    for (const other of home ? sitesOf(file, ({ node }) => node.pos <= home.pos && home.end <= node.end) : [])
      this.enterSite(other);
  }

  private note(node: ts.Node): void {
    if (this.seen.has(node)) return;
    this.seen.add(node);
    this.nodes.push(node);
    if (ts.isIdentifier(node) && isReference(node)) this.references.push(node);
    else if (ts.isPropertyAccessExpression(node)) this.useMember(node.name.text, node);
    else if (ts.isStringLiteralLike(node)) this.useMember(node.text);
    else if (ts.isBindingElement(node)) this.useMember(memberName(node.propertyName ?? node.name));
    const searched = searchedObject(node);
    if (!searched) return;
    const type = this.checker.getTypeAtLocation(unwrap(searched));
    if (this.checker.isArrayLikeType(type) && !(type.flags & ts.TypeFlags.Any)) return;
    for (const { name } of type.getProperties()) this.useMember(name);
    const { parent } = outermost(node);
    const isCalled = ts.isCallExpression(parent) && parent.expression === outermost(node);
    this.usesAnyMember ||= holdsFunctions(type.getStringIndexType()) || (isCalled && !!(type.flags & ts.TypeFlags.Any));
  }

  /** If a node runs only when it is used, returns a function that tells whether it is used. */
  private conditionFor(node: ts.Node, isInRoot: boolean): (() => boolean) | undefined {
    const isOpen = isInRoot && this.start.members === undefined;
    const inner = innerName(node);
    if (inner !== undefined) {
      const scope = ts.findAncestor(node.parent, (one) => ts.isFunctionLike(one) || ts.isSourceFile(one)) as ts.Node;
      const isExported = ts.getCombinedModifierFlags(node as ts.Declaration) & ts.ModifierFlags.Export;
      const isUse = (name: ts.Identifier): boolean =>
        name.text === inner && ts.findAncestor(name, (one) => one === scope) !== undefined;
      return () => this.references.some(isUse) || (isExported !== 0 && (isOpen || this.isMemberUsed(node, inner)));
    }
    if (isOpen) return undefined;
    const method = methodName(node, this.checker);
    if (method !== undefined) return () => this.isMemberUsed(node, method);
    const isSetUp = ts.isConstructorDeclaration(node) || ts.isPropertyDeclaration(node);
    if (isInRoot || !isSetUp || hasModifier(node, ts.SyntaxKind.StaticKeyword)) return undefined;
    return () => this.isConstructed(node.parent);
  }

  /** A class has no instances if its name is used only as a type, or only to reach its static members. */
  private isConstructed({ name }: ts.ClassLikeDeclaration): boolean {
    const uses = this.references.filter(({ text }) => text === name?.text);
    const makesThis = (node: ts.Node): boolean =>
      ts.isNewExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
    const isValue = ({ parent }: ts.Node): boolean =>
      !ts.isPropertyAccessExpression(parent) && !ts.isTypeReferenceNode(parent);
    return uses.length === 0 || uses.some(isValue) || this.nodes.some(makesThis);
  }

  /** A use of the name counts, unless the types show that it means an array's member or another class's. */
  private isMemberUsed(member: ts.Node, name: string): boolean {
    const mayMeanIt = (access: ts.PropertyAccessExpression | undefined): boolean => {
      if (!access || !isPlainClassMember(member)) return true;
      const type = this.checker.getTypeAtLocation(unwrap(access.expression));
      if (this.checker.isArrayType(type)) return false;
      const declarations = this.checker.getSymbolAtLocation(access)?.declarations ?? [];
      const isElsewhere = (other: ts.Node): boolean => isPlainClassMember(other) && other.parent !== member.parent;
      return declarations.length === 0 || !declarations.every(isElsewhere);
    };
    return this.usesAnyMember || [...(this.accesses.get(name) ?? [])].some(mayMeanIt);
  }
}

/**
 * The roots, all that they use, and the top-level statements that fill a variable which they use. A statement that calls
 * a root, or changes the variable only through a root's helpers, is trying the code out and does not count.
 */
export function reachedCode(codebase: Codebase, start: Start): ReachedCode {
  const program = programFor(codebase);
  const checker = program.getTypeChecker();
  const ownTrees = new Set(codebase.files.map(({ path }) => program.getSourceFile(projectPath(path))));
  const isOwn = (declaration: ts.Node): boolean =>
    ownTrees.has(declaration.getSourceFile()) &&
    !(ts.getCombinedModifierFlags(declaration as ts.Declaration) & ts.ModifierFlags.Ambient);
  const codeOf = ({ nodes }: Pick<ReachSearch, 'nodes'>): ReachedCode => ({ nodes, program, checker, isOwn });

  const search = new ReachSearch(codebase, program, start).follow(start.roots);
  const used = new Set(search.nodes);
  let statements = solutionFiles(codebase)
    .flatMap((file) => sitesOf(file, (unit) => runsAtLoad(unit) && !search.sites.some((site) => site.unit === unit)))
    .flatMap((site) => {
      const own = new ReachSearch(codebase, program, { ...start, roots: [site], members: [] }).follow([site]);
      const callsRoot = own.sites.some(({ unit }) => start.roots.some((root) => root.unit === unit));
      const nodes = own.nodes.filter((node) => !used.has(node));
      return callsRoot ? [] : { site, changed: changedVariables(codeOf({ nodes })) };
    });
  for (;;) {
    const filling = statements.filter(({ changed }) => changed.some((variable) => search.nodes.includes(variable)));
    if (filling.length === 0) return codeOf(search);
    statements = statements.filter((statement) => !filling.includes(statement));
    search.follow(filling.map(({ site }) => site));
  }
}
