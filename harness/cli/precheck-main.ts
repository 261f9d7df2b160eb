// The command line with `precheck` alone. Students run that after every edit, so the build makes one file of it.
import { dropEarlyCompiler, startCompilerEarly } from '../compile/process/start.js';

async function main(): Promise<void> {
  startCompilerEarly();
  const { addPrecheckCommand } = await import('./precheck-command.js');
  const { parseAndRun } = await import('./parse-and-run.js');
  await parseAndRun([addPrecheckCommand]);
}

void main().finally(dropEarlyCompiler);
