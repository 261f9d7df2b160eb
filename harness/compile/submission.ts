// Compiles a submission, and checks its types if that finishes within a time limit.
import type { Requirements, Wanted } from '../model/needs.js';
import { type CompiledModule, type Scope, withLoadingHints } from '../model/program.js';
import type { Diagnostic } from '../model/results.js';
import type { SourceFile } from '../model/submission.js';
import { type Codebase, readCodebase, readReference, type SourceTask } from './codebase.js';
import { solutionFiles } from './locate.js';
import { modulesWithOverride } from './reference-override.js';
import { setUpForAll } from './set-up.js';
import { analyse, type AssignmentFacts, bindingsOf, type StaticAnalysis } from './static-analysis.js';
import { typeErrorsIn, unlessCheckerStalls } from './type-check.js';

export interface SubmissionTask extends SourceTask, AssignmentFacts {
  needs: Requirements[];
  isReference?: boolean;
  /** Says which part of its line each type error is about. */
  withColumns?: boolean;
}

export interface CompiledSubmission {
  modules: CompiledModule[];
  diagnostics: Diagnostic[];
  /** There is one for each item of `needs`. */
  analyses: StaticAnalysis[];
  /** Where each of the reference's top-level names is in this code, for tests that are drawn later. */
  scope: Scope;
  /** The type checker was stopped, so type errors and rules were not looked for. */
  stalled: boolean;
}

const TYPE_CHECK_CPU_MS = { base: 5_000, perKb: 20 };

/** Type errors and analyses, unless the type checker stalls or overflows on this code. */
function checkTypes(
  codebase: Codebase,
  task: SubmissionTask,
): { errors: Diagnostic[]; analyses: StaticAnalysis[] } | undefined {
  const paths = solutionFiles(codebase).map(({ path }) => path);
  const kilobytes = codebase.files.reduce((sum, { tree }) => sum + tree.text.length / 1000, 0);
  return unlessCheckerStalls(TYPE_CHECK_CPU_MS.base + TYPE_CHECK_CPU_MS.perKb * kilobytes, () => {
    const errors = typeErrorsIn(codebase, paths, { withColumns: task.withColumns });
    return { errors, analyses: task.needs.map((need) => analyse(codebase, need, task, errors)) };
  });
}

export function compileSubmission(task: SubmissionTask): CompiledSubmission {
  const codebase = task.isReference
    ? readReference(task)
    : readCodebase(task.files, task.settings, { starter: task.starter });
  const checked = task.types === 'skip' ? undefined : checkTypes(codebase, task);
  const gaveUp: Diagnostic = {
    kind: 'note',
    message: 'The types were not checked: they take the compiler too long to work out.',
  };
  const analyses = checked?.analyses ?? task.needs.map((need) => analyse(codebase, need, task));
  const setUp = analyses.flatMap((analysis) => analysis.setUp ?? []);
  return {
    // The reference is compiled with no needs. All of its statements count, and every case loads it afresh.
    modules: analyses.length === 0 ? codebase.modules : codebase.modules.map((one) => withLoadingHints(one, setUp)),
    diagnostics: [...codebase.diagnostics, ...(checked?.errors ?? [gaveUp])],
    analyses,
    scope: task.solution.names.map((wanted) => [wanted.name, bindingsOf(codebase, wanted)]),
    stalled: !checked,
  };
}

/** The modules that change when the reference's versions of `uses` replace the student's. */
export function compileWithOverride(task: SourceTask & { starter?: SourceFile[]; uses: Wanted[] }): CompiledModule[] {
  const codebase = readCodebase(task.files, task.settings, { starter: task.starter });
  const setUp = setUpForAll(codebase);
  return modulesWithOverride(codebase, task.uses).map((module) => withLoadingHints(module, setUp));
}
