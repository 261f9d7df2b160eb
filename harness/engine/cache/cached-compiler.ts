// Keeps each submission's compiled code, so that a regrade after a question has changed needs no compiler.
import type { Compiler } from '../../compile/compiler.js';
import type { StaticAnalysis } from '../../compile/static-analysis.js';
import type { CompiledSubmission, SubmissionTask } from '../../compile/submission.js';
import { digestOf } from '../../files/digest.js';
import { withLoadingHints } from '../../model/program.js';
import { markingVersion } from './installed.js';
import type { Store } from './store.js';

interface StoredCode extends Omit<CompiledSubmission, 'analyses'> {
  /** Each analysis is under the digest of the requirements that it was made for. */
  analyses: Record<string, StaticAnalysis>;
}

async function compile(compiler: Compiler, store: Store, task: SubmissionTask): Promise<CompiledSubmission> {
  const key = digestOf('code', markingVersion(), { ...task, needs: undefined });
  const needs = task.needs.map((need) => digestOf(need));
  const stored = store.read<StoredCode>(key);
  const analyses = needs.flatMap((need) => stored?.analyses[need] ?? []);
  if (stored && analyses.length === needs.length) {
    const setUp = analyses.flatMap((analysis) => analysis.setUp ?? []);
    return { ...stored, analyses, modules: stored.modules.map((module) => withLoadingHints(module, setUp)) };
  }
  const compiled = await compiler.run('compileSubmission', task);
  const fresh = Object.fromEntries(needs.map((need, index) => [need, compiled.analyses[index]]));
  // Whether the type checker stalls depends on the machine.
  if (!compiled.stalled) store.write(key, { ...compiled, analyses: { ...stored?.analyses, ...fresh } });
  return compiled;
}

/** Only code that is compiled for questions is kept. The reference is not, since its plan is. */
export function cachedCompiler(compiler: Compiler, store: Store): Compiler {
  return {
    ...compiler,
    run(name, input) {
      const task = name === 'compileSubmission' ? (input as SubmissionTask) : undefined;
      return task && task.needs.length > 0 ? (compile(compiler, store, task) as never) : compiler.run(name, input);
    },
  };
}
