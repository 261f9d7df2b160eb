// The process in which a real runner runs. It reads its job, lays the project out in its throwaway folder, and starts the runner.
import { copyFileSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { lateOptimiser, setFlags } from '../../../isolate/v8-flags.js';
import { type RunnerJob, TOKEN_VARIABLE } from '../protocol.js';
import { errorText, senderWith } from './report.js';

// A flag that V8 does not know is only reported here, and the runner's own workers do not inherit it.
setFlags(lateOptimiser(10));

const job = (await json(process.stdin)) as RunnerJob;
const send = senderWith(job.token);

function inNewFolder(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

/** Each package is linked by itself, so that tools can still write their caches into `node_modules`. */
function layOut(folder: string): void {
  for (const { path, text, base64 } of job.files)
    writeFileSync(inNewFolder(join(folder, path)), base64 === undefined ? text : Buffer.from(base64, 'base64'));
  mkdirSync(join(folder, 'node_modules'));
  for (const [name, target] of job.packages) {
    const link = join(folder, 'node_modules', name);
    symlinkSync(target, name.startsWith('@') ? inNewFolder(link) : link, 'junction');
  }
}

/** Jest transforms no file in `node_modules`, and loads these as CommonJS in every project. */
function copyHook(name: string): string {
  const path = inNewFolder(resolve('node_modules/.seedmark', name));
  copyFileSync(join(import.meta.dirname, name), path);
  return path;
}

/** Matches the name of every test but those to skip. */
function namePattern(): string | undefined {
  const names = job.skip.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replaceAll(' ', '(?: > | )'));
  return names.length > 0 ? `^(?!\\s*(?:${names.join('|')})$)` : undefined;
}

function manifestOf(name: string): { version: string; bin: string | Record<string, string> } {
  return JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')) as ReturnType<typeof manifestOf>;
}

function commandOf(name: string): string {
  const { bin } = manifestOf(name);
  return `node_modules/${name}/${typeof bin === 'string' ? bin : bin[name]}`;
}

/** Runs a package's command in this process, which saves starting Node again. */
async function runCommand(script: string, args: string[]): Promise<void> {
  const path = realpathSync(script);
  process.env[TOKEN_VARIABLE] = job.token;
  process.argv = [process.execPath, path, ...args];
  await import(pathToFileURL(path).href);
}

async function runJest(pattern: string | undefined): Promise<void> {
  copyHook('jest-hook.cjs');
  await runCommand(job.usesReactScripts ? 'node_modules/react-scripts/scripts/test.js' : commandOf('jest'), [
    ...job.suites.map((suite) => resolve(suite)),
    ...job.flags,
    ...['--runTestsByPath', '--runInBand', '--ci', '--forceExit', '--bail=0', '--coverage=false', '--watchman=false'],
    ...(pattern ? [`--testNamePattern=${pattern}`] : []),
    `--reporters=${copyHook('jest-reporter.cjs')}`,
  ]);
}

async function runMocha(pattern: string | undefined): Promise<void> {
  // mocha would take `--no-watch` for a flag of Node's, and start a second process. Before version 6, it would take
  // `--watch=false` for `--watch`.
  const switchedOff =
    parseInt(manifestOf('mocha').version) < 6 ? [] : ['--bail=false', '--parallel=false', '--watch=false'];
  await runCommand(commandOf('mocha'), [
    ...job.suites.map((suite) => resolve(suite)),
    ...job.flags,
    ...['--exit', ...switchedOff, `--reporter=${copyHook('mocha-reporter.cjs')}`],
    ...(pattern ? [`--grep=/${pattern}/`] : []),
  ]);
}

const folder = join(realpathSync(tmpdir()), 'project');
layOut(folder);
process.chdir(folder);
send({ kind: 'started', folder });
try {
  if (job.runner === 'jest') await runJest(namePattern());
  else if (job.runner === 'mocha') await runMocha(namePattern());
  else {
    if (job.runner === 'node') await (await import('./run-node.js')).runNode(job, send);
    else await (await import('./run-vitest.js')).runVitest(job, namePattern(), send);
    process.exit();
  }
} catch (error) {
  console.error(errorText(error));
  process.exit(1);
}
