// Compiles code so that its recursive calls stop working. That shows whether its answers depend on them.
import type { Wanted } from '../model/needs.js';
import type { CompiledModule } from '../model/program.js';
import type { SourceFile } from '../model/submission.js';
import { type CodeFile, readCodebase, type SourceTask } from './codebase.js';
import { applyEdits } from './edit.js';
import { modulesWithOverride } from './reference-override.js';

/** A recursive call, or the name of a function that is handed to other code to call. */
export interface RecursiveCall {
  file: string;
  line: number;
  start: number;
  end: number;
  isCall: boolean;
}

export interface RecursionLimit {
  /** How many recursive calls a file may make after it is loaded. */
  allowed: number;
  /** What each later call does: it throws, or it is skipped and gives this value. */
  after: 'throw' | boolean;
}

function limited({ path, tree }: CodeFile, calls: RecursiveCall[], { allowed, after }: RecursionLimit): SourceFile {
  // The added text starts with a name: a bracket would join the line above where that has no semicolon.
  const edits = calls.flatMap(({ start, end, isCall }) => [
    { start, text: '$recursionValue($mayRecurse() ? ' },
    { start: end, text: ` : ${isCall ? '' : '() => '}${after === true})` },
  ]);
  const helpers = [
    'var $recursions;',
    'function $recursionValue(value) { return value; }',
    `function $mayRecurse() { if (($recursions = ($recursions ?? 0) + 1) <= ${allowed}) return true;`,
    after === 'throw' ? 'throw new Error(); }' : 'return false; }',
  ];
  return { path, text: `${applyEdits(tree.text, edits)}\n${helpers.join(' ')}` };
}

/** Compiles the modules that hold the calls. The names in `uses` are replaced with the reference's versions. */
export function limitRecursion(
  task: SourceTask & { calls: RecursiveCall[]; limit: RecursionLimit; uses: Wanted[] },
): CompiledModule[] {
  const { files, settings, calls, limit, uses } = task;
  const callsIn = (path: string): RecursiveCall[] => calls.filter(({ file }) => file === path);
  const holders = files.filter(({ path }) => callsIn(path).length > 0);
  const edited = readCodebase(holders, settings).files.map((file) => limited(file, callsIn(file.path), limit));
  const sources = files.map((file) => edited.find(({ path }) => path === file.path) ?? file);
  const codebase = readCodebase(sources, settings);
  const modules = [...modulesWithOverride(codebase, uses), ...codebase.modules];
  return edited.flatMap((file) => modules.find(({ path }) => path === file.path) ?? []);
}
