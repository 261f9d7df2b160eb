import { existsSync } from 'node:fs';
import { refuseUnsupportedNode } from '../files/node-version.js';
import { messageOf } from '../model/problem.js';
import { requireWithCodeCache } from './code-cache.js';
import { EXIT, warn } from './command.js';
import type * as Precheck from './precheck-main.js';

/** Guesses whether the compiler will be needed: a cached regrade needs none. A wrong guess costs only time. */
function willCompile([command, ...options]: string[]): boolean {
  if (command !== 'grade') return command === 'precheck';
  const isElsewhere = options.some((option) => option.startsWith('--course'));
  return options.includes('--no-cache') || !(isElsewhere || existsSync('.seedmark/cache'));
}

// This comes first, since an older Node may fail to load the rest.
try {
  refuseUnsupportedNode();
} catch (error) {
  warn(messageOf(error));
  process.exit(EXIT.ourFault);
}

const { startCompilerEarly } = await import('../compile/process/start.js');
const isPrecheck = process.argv[2] === 'precheck';
const compiler = willCompile(process.argv.slice(2)) ? startCompilerEarly({ isPrecheck }) : undefined;
const { main } = isPrecheck
  ? (requireWithCodeCache('precheck') as typeof Precheck)
  : await import('./commands-main.js');
await main(compiler);
