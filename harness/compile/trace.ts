// Compiles a submission so that its code reports each step to the sandbox's `Tracer`. No line moves.
import { ts } from 'ts-morph';
import type { Wanted } from '../model/needs.js';
import { type CompiledModule, withLoadingHints } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import type { TraceSite } from '../model/trace.js';
import { readCodebase, type SourceTask } from './codebase.js';
import { applyEdits, type Edit } from './edit.js';
import { emitModule } from './emit.js';
import { hooksName, startOfCode } from './instrument.js';
import { solutionFiles } from './locate.js';
import { overrideEdits } from './reference-override.js';
import { setUpForAll } from './set-up.js';
import { type FunctionWithBody, hasBody, parse } from './syntax.js';
import { isPart, isPlainStatement, siteDescriber, testedExpression } from './trace-sites.js';

export interface TracedCode {
  modules: CompiledModule[];
  sites: TraceSite[];
}

interface TracedFile {
  tree: ts.SourceFile;
  hooks: string;
  /** The edits that put the reference's `uses` in place of the student's. Nothing of those names is traced. */
  overrides: Edit[];
  overridden: string[];
}

/** Gives the file's edits, and adds its sites to `sites`. */
function traceEdits({ tree, hooks, overrides, overridden }: TracedFile, sites: TraceSite[]): Edit[] {
  const [tracer, call] = [` ${hooks}.tracer`, `${hooks}call`];
  const describe = siteDescriber(tree, overridden);
  const edits: Edit[] = [];
  const insert = (start: number, text: string): void => void edits.push({ start, text });

  /** Registers a site, and gives the arguments that name it. */
  const register = (kind: TraceSite['kind'], node: ts.Node): { id: number; read: string } => {
    const site = describe(kind, node);
    return { id: sites.push(site) - 1, read: `[${site.variables.map((name) => `() => ${name}`).join()}]` };
  };
  const begin = (kind: TraceSite['kind'], node: ts.Node, frame: string): string => {
    const { id, read } = register(kind, node);
    return `${tracer}.begin(${id}, ${frame}${kind === 'part' ? '' : `, ${read}`})`;
  };

  /** The code to put before and after a node. `frame` is the expression for the call that the node runs in. */
  function wrappers(node: ts.Node, frame: string): [before: string, after: string][] {
    const { parent } = node;
    const found: [string, string][] = [];
    const isInLoop = ts.isForOfStatement(parent) || ts.isForInStatement(parent);
    // The head of such a loop runs, and may throw, even if its body never does.
    if (isInLoop && parent.expression === node) found.push([`(${begin('statement', parent, frame)}, `, ')']);
    if ((isInLoop && parent.statement === node) || (ts.isCatchClause(parent) && parent.block === node))
      found.push([`{${tracer}.finish(${begin('statement', parent, frame)});`, '}']);
    if (ts.isAwaitExpression(parent) || (ts.isYieldExpression(parent) && parent.expression === node))
      found.push([`${tracer}.pause(${frame}, (`, '))']);
    if (ts.isReturnStatement(node) && !node.expression) {
      found.push([`{${tracer}.leave(${begin('return', node, frame)});`, '}']);
    } else if (ts.isBreakOrContinueStatement(node)) {
      found.push([`{${tracer}.finish(${begin('statement', node, frame)});`, '}']);
    } else if (isPlainStatement(node)) {
      const step = begin('statement', node, frame);
      const [open, close] = 'statements' in parent ? [';', ''] : ['{', '}'];
      found.push([`${open}${step};`, `;${tracer}.finish(${step});${close}`]);
    } else if (
      ts.isReturnStatement(parent) ||
      (ts.isArrowFunction(parent) && !ts.isBlock(node) && parent.body === node)
    ) {
      found.push([`${tracer}.leave(${begin('return', ts.isReturnStatement(parent) ? parent : node, frame)}, (`, '))']);
    } else if (testedExpression(parent) === node) {
      found.push([`${tracer}.finish(${begin('condition', parent, frame)}, (`, '))']);
    } else if (isPart(node, overridden)) {
      found.push([`${tracer}.finish(${begin('part', node, frame)}, (`, '))']);
    }
    return found;
  }

  function visitBody(owner: FunctionWithBody): void {
    const { body } = owner;
    const { id, read } = register('call', owner);
    const opening = `;const ${call} = ${tracer}.enter(${id}, ${read}); try {`;
    const closing = `} catch (${call}error) { throw ${tracer}.fail(${call}, ${call}error); }`;
    if (ts.isBlock(body)) {
      insert(startOfCode(body.statements, body.end - 1), opening);
      for (const statement of body.statements) visit(statement, call);
      insert(body.end - 1, `;${tracer}.leave(${begin('end', owner, call)});${closing}`);
    } else {
      insert(body.getStart(), `{${opening} return`);
      visit(body, call);
      insert(body.end, `${closing}}`);
    }
  }

  function visit(node: ts.Node, frame: string): void {
    const isOverridden = overrides.some(({ start, end = start }) => start <= node.getStart() && node.end <= end);
    if (isOverridden || ts.isTypeNode(node) || ts.isDecorator(node) || ts.isEnumDeclaration(node)) return;
    const around = wrappers(node, frame);
    for (const [before] of around) insert(node.getStart(), before);
    if (hasBody(node)) visitBody(node);
    else ts.forEachChild(node, (child) => visit(child, frame));
    for (const [, after] of around.reverse()) insert(node.end, after);
  }

  for (const statement of tree.statements) visit(statement, 'void 0');
  return edits;
}

/** `uses` are the names that the reference's versions replace, if the case was run with those. */
export function compileTraced(task: SourceTask & { starter: SourceFile[]; uses: Wanted[] }): TracedCode {
  const codebase = readCodebase(task.files, task.settings, { starter: task.starter });
  const setUp = setUpForAll(codebase);
  const overridden = task.uses.flatMap(({ name, aliases }) => [name, ...aliases]);
  const sites: TraceSite[] = [];
  const modules = solutionFiles(codebase).map((file) => {
    const { tree, path } = file;
    const hooks = hooksName(tree);
    const overrides = overrideEdits(codebase, task.uses, file, hooks);
    const text = applyEdits(tree.text, [...traceEdits({ tree, hooks, overrides, overridden }, sites), ...overrides]);
    return withLoadingHints(emitModule(parse({ path, text }), { ...codebase, owner: 'solution', hooks }), setUp);
  });
  return { modules, sites };
}
