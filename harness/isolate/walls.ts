// The command that starts a sandbox's process, behind as many walls as this machine allows.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { builtFile } from '../files/built-file.js';
import { lateOptimiser } from './late-optimiser.js';
import type { Wall } from '../model/results.js';

export interface Launch {
  walls: Wall[];
  command(memoryMb: number): [program: string, ...args: string[]];
}

/** Room for the sandbox's own code and a request's cases, beside what a solution may use. */
const OVERHEAD_MB = 48;
/** Twice Node's own, since counted code has larger frames. */
const STACK_KB = 2000;

const TUNING = [
  ...lateOptimiser(45),
  // Seeding V8's hash tables is a seventh of Node's start. Code that floods them spends only its own CPU limit.
  '--no-rehash-snapshot',
  // The other cores have sandboxes of their own to run.
  '--single-threaded-gc',
];

function nodeCommand(folder: string, memoryMb: number, tuning: string[]): [string, ...string[]] {
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  return [
    process.execPath,
    permission,
    `--allow-fs-read=${join(folder, '*')}`,
    '--no-warnings',
    '--disallow-code-generation-from-strings',
    `--max-old-space-size=${Math.ceil(memoryMb) + OVERHEAD_MB}`,
    `--stack-size=${STACK_KB}`,
    ...tuning,
    join(folder, 'child.cjs'),
  ];
}

/** What Node needs in order to start: the system's libraries, and any others that this process has loaded. */
function runtimePaths(): string[] {
  const system = [
    '/lib',
    '/lib64',
    '/usr/lib',
    '/usr/lib64',
    '/usr/share/nodejs',
    '/usr/share/icu',
    '/etc/ld.so.cache',
  ];
  const loaded = existsSync('/proc/self/maps')
    ? (readFileSync('/proc/self/maps', 'utf8').match(/\/.*\.so(\.[\d.]+)?$/gm) ?? [])
    : [];
  const others = loaded.map(dirname).filter((folder) => !system.some((known) => `${folder}/`.startsWith(`${known}/`)));
  return [...new Set([...system, ...others, process.execPath])].filter(existsSync);
}

function bubblewrapLaunches(folder: string, tuning: string[]): Launch[] {
  const folders = process.platform === 'linux' ? (process.env.PATH ?? '').split(delimiter) : [];
  const bwrap = folders
    .filter((path) => path.startsWith('/'))
    .map((path) => join(path, 'bwrap'))
    .find(existsSync);
  if (!bwrap) return [];
  const mounts = [...runtimePaths().flatMap((path) => ['--ro-bind', path, path]), '--ro-bind', folder, '/seedmark'];
  const isolation = ['--unshare-all', '--as-pid-1', '--die-with-parent', '--cap-drop', 'ALL', '--chdir', '/'];
  // Some builds of Node find their libraries through /proc, and some containers allow no new one.
  return [['--proc', '/proc'], []].map((proc) => ({
    walls: ['realm', 'process', 'bubblewrap'],
    command: (memoryMb) => [
      bwrap,
      ...isolation,
      ...mounts,
      ...proc,
      '--remount-ro',
      '/',
      ...nodeCommand('/seedmark', memoryMb, tuning),
    ],
  }));
}

/** The ways to start a sandbox, the strongest first. */
export function launches(): Launch[] {
  const folder = realpathSync(builtFile('sandbox'));
  const tunings = [TUNING, []];
  return [
    ...tunings.flatMap((tuning) => bubblewrapLaunches(folder, tuning)),
    ...tunings.map((tuning): Launch => ({
      walls: ['realm', 'process'],
      command: (memoryMb) => nodeCommand(folder, memoryMb, tuning),
    })),
  ];
}
