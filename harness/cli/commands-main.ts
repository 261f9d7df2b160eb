// The command line with every command.
import { existsSync } from 'node:fs';
import { dropEarlyCompiler, startCompilerEarly } from '../compile/process/start.js';

/** Guesses whether the compiler will be needed: a cached regrade needs none. A wrong guess costs only time. */
function willCompile([command, ...options]: string[]): boolean {
  if (command !== 'grade') return false;
  const isElsewhere = options.some((option) => option.startsWith('--course'));
  return options.includes('--no-cache') || !(isElsewhere || existsSync('.seedmark/cache'));
}

if (willCompile(process.argv.slice(2))) startCompilerEarly();
await import('./all-commands.js').finally(dropEarlyCompiler);
