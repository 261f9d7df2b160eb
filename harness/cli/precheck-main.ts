// The command line with `precheck` alone. Students run that after every edit, so the build makes one file of it.
import { type EarlyCompiler, withEarlyCompiler } from '../compile/process/start.js';
import { parseAndRun } from './parse-and-run.js';
import { addPrecheckCommand } from './precheck-command.js';

export function main(compiler: EarlyCompiler): Promise<void> {
  return withEarlyCompiler(compiler, () => parseAndRun([addPrecheckCommand]));
}
