// Puts a command behind the walls that are outside its own process: a fixed environment, and bubblewrap where it works.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Wall } from '../model/results.js';
import type { Argv, ProcessOptions } from './subprocess.js';

/** One way to isolate a command. It may not work on this machine, which only a start can show. */
export interface Isolation {
  walls: Wall[];
  /** The path at which the command finds the folder that it was given. */
  folder: string;
  wrap(argv: Argv): ProcessOptions;
}

/** The process is detached, so that a Ctrl-C cannot stop bubblewrap halfway through its start. */
const OPTIONS = { env: { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' }, detached: true };

/** The flags that let Node read only `folder`, and let it write no file, start no program and make no code from strings. */
export function restrictedNodeFlags(folder: string): string[] {
  return [
    process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
    `--allow-fs-read=${join(folder, '*')}`,
    '--no-warnings',
    '--disallow-code-generation-from-strings',
  ];
}

/** What Node needs in order to start: the system's libraries, and any others that this process has loaded. */
export function runtimePaths(): string[] {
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

export function findBubblewrap(): string | undefined {
  const folders = process.platform === 'linux' ? (process.env.PATH ?? '').split(delimiter) : [];
  return folders
    .filter((path) => path.startsWith('/'))
    .map((path) => join(path, 'bwrap'))
    .find(existsSync);
}

/** The ways to run a command that sees only Node, its libraries and `folder`, all read-only. There are none without `bwrap`. */
export function withBubblewrap(folder: string): Isolation[] {
  const bwrap = findBubblewrap();
  if (!bwrap) return [];
  const mounts = [...runtimePaths().flatMap((path) => ['--ro-bind', path, path]), '--ro-bind', folder, '/seedmark'];
  const isolation = ['--unshare-all', '--as-pid-1', '--die-with-parent', '--cap-drop', 'ALL', '--chdir', '/'];
  // Some builds of Node find their libraries through /proc, and some containers allow no new one.
  return [['--proc', '/proc'], []].map((proc) => ({
    walls: ['process', 'bubblewrap'],
    folder: '/seedmark',
    wrap: (argv) => ({ ...OPTIONS, argv: [bwrap, ...isolation, ...mounts, ...proc, '--remount-ro', '/', ...argv] }),
  }));
}

/** What bubblewrap says where the system gives it no user namespace, or no rights in one. */
const NO_NAMESPACE = /uid map|RTM_NEWADDR|RTM_NEWLINK|new namespace/;

/** Says why bubblewrap does not work here, and the cure. `failure` is what it wrote, if it was found and started. */
export function whyNoBubblewrap(failure?: string): string {
  const opening = 'bubblewrap does not work here';
  if (process.platform !== 'linux') return `${opening}: it runs only on Linux. Mark on Linux.`;
  if (failure === undefined) return `${opening}: bwrap is not on PATH. Install it with "sudo apt install bubblewrap".`;
  if (!NO_NAMESPACE.test(failure))
    return `${opening}: it is installed, but failed (${failure}). Mark on another machine.`;
  return (
    `${opening}: it is installed, but may not make a user namespace (${failure}). On Ubuntu 24.04 and later, AppArmor ` +
    'forbids that. "sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0" allows it until the next restart. ' +
    "In a container, the container's own settings must allow it."
  );
}

export function withoutBubblewrap(folder: string): Isolation {
  return { walls: ['process'], folder, wrap: (argv) => ({ ...OPTIONS, argv }) };
}
