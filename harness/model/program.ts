// Compiled code, as the compiler hands it to the sandbox.
import type { Tracer } from './trace.js';

/**
 * Whose code a module is. `solution` is what is being judged, a student's or the reference's. `lent` is a part of the
 * reference folder that runs beside it, and `test` the code of a question. A solution can import neither.
 */
export type Owner = 'solution' | 'support' | 'package' | 'lent' | 'test';

export interface CompiledModule {
  path: string;
  owner: Owner;
  /** CommonJS, with a step counter unless it is a package's. */
  code: string;
  /** The name by which `code` reaches its `ModuleHooks`. The source does not use it. */
  hooks: string;
  /** Whether the top level awaits. */
  isAsync: boolean;
  isEsModule: boolean;
  /** Whether its text shows that it can keep nothing from one call to the next. */
  isStateless?: boolean;
  /** The module behind each specifier that names one. Any other is left to the sandbox's Node. */
  imports: [specifier: string, path: string][];
  /** Its top-level variables, functions and classes. */
  names: string[];
  /** The top-level statements that do something when the module is loaded. */
  statements: TopLevelStatement[];
  /** The source's line for each line of `code`. */
  lines: number[];
  /** Each class's `private` and `protected` members, which look public at run time, and its `#` ones. */
  privateMembers: [className: string, members: string[]][];
  /** Whether cases may share one load of it, if loading is slow. */
  mayStayLoaded?: boolean;
  /** Set for a suite and its helpers: the file's own path, and what stands behind its imports of the solution. */
  suite?: { file: string; facades: [specifier: string, facade: Facade][] };
}

/** What a suite imports in place of a solution's file. Each export stands for a name of the scope. */
export type Facade = [exported: string, inScope: string][];

export interface TopLevelStatement {
  /** Its span in the compiled code. */
  start: number;
  end: number;
  line: number;
  /** The variables that it declares, which must still exist if it is skipped. */
  names: string[];
  /** Set where no question's code depends on it, as for a trial call. It then gets few steps. */
  isUnneeded?: boolean;
}

/** Marks the statements that are not among those of `setUp`, and lets the sandbox keep the module loaded. */
export function withLoadingHints(module: CompiledModule, setUp: { file: string; line: number }[]): CompiledModule {
  const lines = new Set(setUp.filter(({ file }) => file === module.path).map(({ line }) => line));
  const statements = module.statements.map(({ isUnneeded: _, ...one }) =>
    lines.has(one.line) ? one : { ...one, isUnneeded: true },
  );
  return { ...module, statements, mayStayLoaded: true };
}

export type Reader = (name: string) => [value: unknown] | undefined;

/** What compiled code calls as it runs. Its step counter is a variable beside this, with an `m` added to the name. */
export interface ModuleHooks {
  /** The top level has come to this one of its `statements`, or to none (-1). */
  at(statement: number): void;
  /** The module gives a function that reads its top-level names. */
  bind(read: Reader): void;
  /** Records which way a condition went, and returns it. */
  branch<Condition>(id: number, condition: Condition): Condition;
  /** The reference's version of a name under `uses`. */
  borrow(name: string): unknown;
  meta: object;
  /** Only code that is compiled for a trace calls this. */
  tracer: Tracer;
}

/** Where a name's value is found. As an export, the name `''` is `module.exports` itself. */
export interface Binding {
  module: string;
  via: 'local' | 'export' | 'global';
  name: string;
  /** The path from that value to the wanted one, as for a static method. */
  members?: string[];
}

/** Names with the places to try for each, in order. */
export type Scope = [name: string, bindings: Binding[]][];

/** Some declarations of the reference folder, with all that they reach and nothing else. */
export interface ReferenceOverride {
  modules: CompiledModule[];
  scope: Scope;
}

/** A question's `code`, `setup` or `$ts` expression. */
export interface Snippet {
  /** `snippetPath` of its source. */
  module: CompiledModule;
  /** The names that it uses and does not declare. */
  freeNames: string[];
}

export type SnippetKind = 'code' | 'expression' | 'setup';

export function snippetPath(kind: SnippetKind, source: string): string {
  return `${kind}:${source}`;
}

/** Keeps lent modules apart from a student's files of the same names. */
export function lentPath(path: string): string {
  return `lent:${path}`;
}

/**
 * The body of a function of `scope` that gives a module's factory. Nothing is added after the first line's start, so
 * line numbers hold. The inner function lets a file declare its own `module` or `__dirname`.
 */
export function wrapModule(module: CompiledModule, code: string = module.code): string {
  const { hooks, isAsync, owner, suite } = module;
  return (
    `${owner === 'test' || suite ? 'with (scope) ' : ''}return function (exports, require, module, __filename, __dirname, ` +
    `${hooks}, ${hooks}m) { return ${isAsync ? 'async ' : ''}function () { ${code}\n}; };`
  );
}

/** The given modules and all of `available` that they import, directly or not. */
export function withImports(modules: CompiledModule[], available: CompiledModule[]): CompiledModule[] {
  const byPath = new Map(available.map((module) => [module.path, module]));
  const found = new Set(modules);
  for (const module of found) {
    for (const [, path] of module.imports) {
      const imported = byPath.get(path);
      if (imported) found.add(imported);
    }
  }
  return [...found];
}
