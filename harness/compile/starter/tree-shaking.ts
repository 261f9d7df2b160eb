// Tree shaking: cuts the instructor's files down to what the examples use.
import { ts } from 'ts-morph';
import type { CompileSettings } from '../../model/needs.js';
import type { Place } from '../../model/problem.js';
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { freeIdentifiers } from '../free-names.js';
import { type CodeUnit, isAction, statementOf } from '../outline.js';
import { createResolver } from '../resolver.js';
import { isAccess, isAnyAssignment, lineOf, nodesIn, parse, unwrap, walk } from '../syntax.js';
import { CodeUsage, type FindImport, unitsOf } from './usage.js';

/**
 * What stays besides the declarations that are used: the statements that seem to change those, every statement that is
 * run only for its effect, or everything but tests. A wider choice is for examples that do not work with a narrower one.
 */
export type Keeping = 'related' | 'effects' | 'everything';

export interface TreeShakingResult {
  files: SourceFile[];
  /** Code that stays, and may hold values that only hidden tests need. */
  unsplit: Place[];
}

/** A JSON file is read as a module that exports it. */
const JSON_START = 'module.exports = ';
const DECLARES_TESTS = /^([xf]?(describe|context|it|test|specify)|suite)$/;
const HOOK = /^(\w+\.)?(before|after)(Each|All)?$/;

/** A statement that is run for its effect. `hook` is the call of `beforeEach` or the like that holds it. */
interface Effect {
  node: ts.Node;
  hook?: ts.CallExpression;
}

function callIn(node: ts.Node): ts.CallExpression | undefined {
  const expression = ts.isExpressionStatement(node) ? unwrap(node.expression) : undefined;
  const called = expression && ts.isAwaitExpression(expression) ? expression.expression : expression;
  return called && ts.isCallExpression(called) ? called : undefined;
}

function hookIn(node: ts.Node): ts.CallExpression | undefined {
  const call = callIn(node);
  return call && HOOK.test(call.expression.getText()) ? call : undefined;
}

/** A hook's statements can be kept one by one, unless they share local names. */
function effectsOf(statement: ts.Statement): Effect[] {
  const hook = hookIn(statement);
  const [step] = hook?.arguments ?? [];
  const body = step && (ts.isArrowFunction(step) || ts.isFunctionExpression(step)) ? step.body : undefined;
  if (!body || !ts.isBlock(body) || !body.statements.every(ts.isExpressionStatement)) return [{ node: statement }];
  return body.statements.map((node) => ({ node, hook }));
}

/** The variable at the start of `a.b[0].c`. */
function rootOf(expression: ts.Expression): ts.Node {
  const node = unwrap(expression);
  return isAccess(node) ? rootOf(node.expression) : node;
}

/** The variables that a statement assigns to, or changes with a call such as `list.push(1)`. */
function changedBy(statement: ts.Node): ts.Identifier[] {
  const roots = new Set<ts.Node>();
  walk(statement, (node) => {
    if (isAnyAssignment(node)) roots.add(rootOf(node.left));
    const call = callIn(node);
    if (call && ts.isPropertyAccessExpression(call.expression)) roots.add(rootOf(call.expression));
  });
  return freeIdentifiers(statement).filter((identifier) => roots.has(identifier));
}

const isData = ({ value }: CodeUnit): boolean => !value || (ts.isExpression(value) && !ts.isFunctionLike(value));

/** Whether code holds numbers or texts that might be a test's. A lone constant is used whole, so it hides nothing. */
function holdsValues(node: ts.Node): boolean {
  const { initializer } = node as Partial<ts.HasInitializer>;
  if (initializer && ts.isLiteralExpression(initializer)) return false;
  const isCode = (one: ts.Node): boolean =>
    !ts.isImportDeclaration(one) && !ts.isExportDeclaration(one) && !ts.isTypeNode(one);
  const literals = nodesIn(node, isCode).filter((one) => ts.isLiteralExpression(one) || ts.isTemplateLiteralToken(one));
  return literals.some(({ text }) => !/^[01]?$/.test(text));
}

/** The list of a node from which unused items can be left out, and what stands between two items. */
function listOf(node: ts.Node): [items: ts.NodeArray<ts.Node>, separator: string] | undefined {
  if (ts.isSourceFile(node) || ts.isBlock(node)) return [node.statements, ''];
  if (ts.isVariableDeclarationList(node)) return [node.declarations, ','];
  if (ts.isObjectLiteralExpression(node)) return [node.properties, ','];
  if (ts.isNamedImports(node) || ts.isNamedExports(node) || ts.isObjectBindingPattern(node))
    return [node.elements, ','];
  return undefined;
}

/** A node's text, with the blanks and comments before it, and without its unused items. */
function usedText(node: ts.Node, usage: CodeUsage): string {
  if (usage.whole.has(node) || !usage.partial.has(node)) return node.getFullText();
  const used = (items: readonly ts.Node[]): string[] =>
    items.filter((item) => usage.touches(item)).map((item) => usedText(item, usage));
  if (ts.isImportClause(node) && node.name && node.namedBindings)
    return used([node.name, node.namedBindings]).join(',');
  const [items, separator] = listOf(node) ?? [];
  if (!items)
    return node
      .getChildren()
      .flatMap((child) => (child.kind === ts.SyntaxKind.SyntaxList ? child.getChildren() : child))
      .map((child) => usedText(child, usage))
      .join('');
  const { text } = node.getSourceFile();
  const parts = used(items);
  // Without semicolons, a statement that starts with a bracket would continue the one that now comes before it.
  const isHazard = (part: string, index: number): boolean =>
    separator === '' && /^\s*[[(`]/.test(part) && !(parts[index - 1] ?? ';').endsWith(';');
  const list = parts.map((part, index) => (isHazard(part, index) ? `;${part}` : part)).join(separator);
  return text.slice(node.pos, items.pos) + list + text.slice(items.end, node.end);
}

/** A file without its comments, except for those inside the statements for which `keepsComments` holds. */
function withoutComments(tree: ts.SourceFile, keepsComments: (statement: ts.Statement) => boolean): string {
  const textOf = (node: ts.Node): string => {
    const isKept = node.parent === tree && ts.isStatement(node) && keepsComments(node);
    if (!isKept && !ts.isToken(node)) return node.getChildren().map(textOf).join('');
    const before = tree.text.slice(node.pos, node.getStart());
    const blanks = before.replace(/(\r?\n)?[ \t]*(\/\/.*|\/\*[^]*?\*\/(?=\r?\n))/g, '').replace(/\/\*[^]*?\*\//g, ' ');
    return blanks + node.getText();
  };
  return textOf(tree);
}

export class TreeShaker {
  /** What stays. Add the roots to it, and then call `finish`. */
  readonly kept: CodeUsage;
  readonly trees = new Map<string, ts.SourceFile>();
  private readonly findImport: FindImport;
  private readonly effects = new Set<ts.Node>();

  /** Imports are followed into `files` alone. `others` are the paths of the other files that they may mean. */
  constructor(files: SourceFile[], settings: CompileSettings, others: string[] = []) {
    for (const { path, text } of files) {
      if (isCodeFile(path)) this.trees.set(path, parse({ path, text }));
      if (path.endsWith('.json'))
        this.trees.set(path, Object.assign(parse({ path: 'data.js', text: JSON_START + text }), { fileName: path }));
    }
    const resolve = createResolver([...this.trees.keys(), ...others], settings);
    this.findImport = (from, specifier) => this.trees.get(resolve(from.fileName, specifier) ?? '');
    this.kept = this.newUsage();
  }

  newUsage(): CodeUsage {
    return new CodeUsage(this.findImport);
  }

  /** The statements of a file that declare tests, even through a loop or a helper. */
  testsOf(tree: ts.SourceFile): ts.Statement[] {
    return this.actionsOf(tree).filter((statement) => this.declaresTests(statement));
  }

  declaresTests(statement: ts.Statement): boolean {
    const names = hookIn(statement) ? [] : [...this.newUsage().use(statement).foreignNames];
    return names.some((name) => DECLARES_TESTS.test(name));
  }

  /** `hidden` is what hidden tests use. Comments stay only inside the statements for which `keepsComments` holds. */
  finish(
    keeping: Keeping,
    hidden: CodeUsage,
    keepsComments: (statement: ts.Statement) => boolean = () => false,
  ): TreeShakingResult {
    for (let size = -1; size < this.kept.whole.size + this.kept.partial.size;) {
      size = this.kept.whole.size + this.kept.partial.size;
      for (const tree of this.loaded()) this.keepEffects(tree, keeping);
    }
    const isShared = (node: ts.Node): boolean =>
      hidden.touches(node) || (this.effects.has(node) && hidden.touches(node.getSourceFile()));
    const unsplit = [...this.kept.whole].filter(
      (node) => !ts.isSourceFile(node) && isShared(node) && holdsValues(node),
    );
    return {
      files: this.loaded().map((tree) => {
        const path = tree.fileName;
        if (this.kept.whole.has(tree)) return { path, text: tree.text };
        const text = usedText(tree, this.kept);
        if (path.endsWith('.json')) return { path, text: text.slice(JSON_START.length) || '{}' };
        return { path, text: `${withoutComments(parse({ path, text }), keepsComments).trim()}\n` };
      }),
      unsplit: unsplit.map((node) => ({ file: node.getSourceFile().fileName, line: lineOf(node) })),
    };
  }

  private loaded(): ts.SourceFile[] {
    return [...this.trees.values()].filter((tree) => this.kept.touches(tree));
  }

  private actionsOf(tree: ts.SourceFile): ts.Statement[] {
    const bareImports = tree.statements.filter((one) => ts.isImportDeclaration(one) && !one.importClause);
    return [...bareImports, ...unitsOf(tree).filter(isAction).map(statementOf)];
  }

  private keepEffects(tree: ts.SourceFile, keeping: Keeping): void {
    const tests = this.testsOf(tree);
    const statements = keeping === 'everything' ? tree.statements : this.actionsOf(tree);
    for (const { node, hook } of statements.filter((one) => !tests.includes(one)).flatMap(effectsOf)) {
      if (this.kept.whole.has(node) || (keeping === 'related' && !this.isRelated(node))) continue;
      this.effects.add(node);
      for (const part of hook ? [node, hook.expression, ...hook.arguments.slice(1)] : [node]) this.kept.use(part);
    }
  }

  /** Whether a statement changes a variable that stays. One that changes no variable may change anything, so it stays. */
  private isRelated(statement: ts.Node): boolean {
    const changed = changedBy(statement).flatMap((identifier) =>
      [...this.newUsage().useIdentifier(identifier).declarations].slice(0, 1),
    );
    const { declarations, foreignNames } = this.newUsage().use(statement);
    const setsUpRunner = ['vi', 'jest', 'expect'].some((name) => foreignNames.has(name));
    const targets = changed.length > 0 || setsUpRunner ? changed : [...declarations].filter(isData);
    return targets.length === 0 || targets.some((unit) => this.kept.declarations.has(unit));
  }
}
