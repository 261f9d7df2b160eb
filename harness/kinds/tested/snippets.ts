import type { Compiler } from '../../compile/compiler.js';
import type { SnippetSource } from '../../compile/snippet.js';
import type { Call } from '../../model/case.js';
import type { CompileSettings } from '../../model/needs.js';
import { type Snippet, snippetPath } from '../../model/program.js';
import { taggedWithin, type Value } from '../../model/value.js';
import { QuestionFault } from '../results.js';

export function expressionsIn(values: Value[]): SnippetSource[] {
  return taggedWithin(values).flatMap((part) =>
    part.kind === 'expression' ? { kind: 'expression', source: part.code } : [],
  );
}

const known = new WeakMap<Call, SnippetSource[]>();

/** The instructor's code in a call. It is needed for every student, so it is remembered. */
export function sourcesIn(call: Call): SnippetSource[] {
  const find = (): SnippetSource[] => {
    if (call.kind === 'code') return [{ kind: 'code', source: call.code }];
    const actions = call.kind === 'class' ? call.actions : [];
    return expressionsIn([call, ...actions].map((part) => ('args' in part ? part.args : [])));
  };
  if (!known.has(call)) known.set(call, find());
  return known.get(call) ?? [];
}

/** A question's compiled code. Drawing and shrinking make more of it, which is compiled when it is first met. */
export class Snippets {
  private readonly compiled = new Map<string, Snippet>();

  constructor(
    private readonly compiler: Compiler,
    private readonly settings: CompileSettings,
    ready: Snippet[],
  ) {
    for (const snippet of ready) this.compiled.set(snippet.module.path, snippet);
  }

  /** Compiles what is new, and gives a message for each source that has a syntax error. */
  async compile(sources: SnippetSource[]): Promise<string[]> {
    const missing = new Map(sources.map((one) => [snippetPath(one.kind, one.source), one]));
    for (const path of missing.keys()) if (this.compiled.has(path)) missing.delete(path);
    if (missing.size === 0) return [];
    const asked = [...missing.values()];
    const results = await this.compiler.run('compileSnippets', { sources: asked, settings: this.settings });
    return results.flatMap((result, index) => {
      const { kind, source } = asked[index] as SnippetSource;
      if ('error' in result) {
        return `The ${kind === 'expression' ? '$ts' : kind} ${JSON.stringify(source.slice(0, 80))} is not valid TypeScript: ${result.error}`;
      }
      this.compiled.set(result.module.path, result);
      return [];
    });
  }

  async ensure(sources: SnippetSource[]): Promise<void> {
    const [error] = await this.compile(sources);
    if (error) throw new QuestionFault(error);
  }

  /** Those of the sources that have been compiled, each once. */
  of(sources: SnippetSource[]): Snippet[] {
    return [...new Set(sources.flatMap(({ kind, source }) => this.compiled.get(snippetPath(kind, source)) ?? []))];
  }
}
