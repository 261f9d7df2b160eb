import { existsSync } from 'node:fs';
import { dropEarlyCompiler, startCompilerEarly } from '../compile/process/start.js';

/** A guess that costs only time if it is wrong. A regrade may need no process at all. */
function willCompile([command, ...options]: string[]): boolean {
  if (command !== 'grade') return command === 'precheck';
  const isElsewhere = options.some((option) => option.startsWith('--course'));
  return options.includes('--no-cache') || !(isElsewhere || existsSync('.seedmark/cache'));
}

if (willCompile(process.argv.slice(2))) startCompilerEarly();
try {
  await import('./parse-and-run.js');
} finally {
  dropEarlyCompiler();
}
