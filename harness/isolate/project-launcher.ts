// Runs an ordinary Node program in a throwaway folder: inside bubblewrap where that works, and always under limits.
import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { SystemError } from '../model/problem.js';
import { ProcessPool } from './pool.js';
import { type Argv, Subprocess } from './subprocess.js';
import { findBubblewrap, runtimePaths, whyNoBubblewrap } from './walls.js';

export const MOST_PROCESSES = 64;
export const DISK_MB = 200;

export interface ProjectProgram {
  /** A script of Seedmark's own. */
  script: string;
  nodeFlags: string[];
  env: Record<string, string>;
  /** The folders that the program may read, besides Node and the script's own. They keep their paths. */
  readable: string[];
  /** Folders to put on `PATH`. */
  commandFolders: string[];
  /** Whether the code is the user's own, which may run without bubblewrap. */
  isTrusted: boolean;
}

const PRLIMIT = '/usr/bin/prlimit';
/** Tests may start a shell, and reach their own server as `localhost`. */
const SYSTEM_PATHS = ['/bin', '/usr/bin', '/etc/alternatives', '/etc/hosts', '/etc/nsswitch.conf', '/etc/passwd'];
/** Tools keep compiled code here, which may be the reference's. */
const CACHE_FOLDERS = ['.cache', '.vite', '.vitest'];

/** The options that an old bubblewrap or a container may refuse, the fullest first. */
const OPTIONAL_WALLS = [['--size', String(DISK_MB * 2 ** 20)], []].flatMap((size) =>
  [['--proc', '/proc'], []].map((proc) => [...proc, ...size]),
);

function behindBubblewrap(bwrap: string, optional: string[], readable: string[]): Argv {
  const mounts = [...new Set([...runtimePaths(), ...SYSTEM_PATHS.filter(existsSync), ...readable])];
  const caches = readable.flatMap((folder) => CACHE_FOLDERS.map((name) => join(folder, name))).filter(existsSync);
  return [
    bwrap,
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', '--dev', '/dev', ...optional, '--tmpfs', '/tmp'],
    ...mounts.flatMap((path) => ['--ro-bind', path, path]),
    ...caches.flatMap((path) => ['--tmpfs', path, '--remount-ro', path]),
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/tmp'],
    // The kernel counts threads, of which each Node has about a dozen.
    ...(existsSync(PRLIMIT) ? [PRLIMIT, `--nproc=${16 * MOST_PROCESSES}`, '--core=0'] : []),
  ];
}

export class ProjectLauncher {
  private readonly pool = new ProcessPool(() => Promise.reject(new SystemError('A project has no idle processes.')));
  private wall?: Promise<((readable: string[]) => Argv) | undefined>;
  private failure?: string;

  /** `trustsSubmissions` lets students' code run where bubblewrap does not work. */
  constructor(private readonly trustsSubmissions = false) {}

  /** Refuses if students' code would run with nothing between it and this machine, unless the instructor allowed that. */
  async checkWall(): Promise<void> {
    if (this.trustsSubmissions || (await (this.wall ??= this.findWall()))) return;
    throw new SystemError(
      `A real test runner gives students' code all of Node, so it needs bubblewrap. But ${whyNoBubblewrap(this.failure)} ` +
        'Or add --trust-submissions, on a machine that holds nothing that students must not read or change.',
    );
  }

  /** Starts the program, and gives it to `work`. Its throwaway folder is its `TMPDIR`, and is removed afterwards. */
  async run<Result>(program: ProjectProgram, work: (child: Subprocess) => Promise<Result>): Promise<Result> {
    const wall = await (this.wall ??= this.findWall());
    if (!program.isTrusted) await this.checkWall();
    const scratch = wall ? '/tmp' : realpathSync.native(mkdtempSync(join(tmpdir(), 'seedmark-')));
    const script = realpathSync(program.script);
    const systemPath = wall ? ['/usr/bin', '/bin'] : [process.env.PATH ?? ''];
    const env = {
      ...{ TZ: 'UTC', LC_ALL: 'en_US.UTF-8', CI: 'true', NO_COLOR: '1' },
      ...program.env,
      ...{ HOME: scratch, TMPDIR: scratch, TEMP: scratch },
      PATH: [dirname(process.execPath), ...program.commandFolders, ...systemPath].join(delimiter),
    };
    const node: Argv = [process.execPath, ...program.nodeFlags, script];
    const argv: Argv = wall ? [...wall([dirname(script), ...program.readable]), ...node] : node;
    const child = this.pool.add(() => new Subprocess({ argv, env, detached: true }));
    try {
      return await work(child);
    } finally {
      child.kill();
      await child.closed;
      // On Windows, a process that the program started may still hold a file.
      if (!wall) await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async findWall(): Promise<((readable: string[]) => Argv) | undefined> {
    const bwrap = findBubblewrap();
    if (!bwrap) return undefined;
    for (const optional of OPTIONAL_WALLS) {
      const argv: Argv = [...behindBubblewrap(bwrap, optional, []), process.execPath, '--version'];
      const child = this.pool.add(() => new Subprocess({ argv, detached: true }));
      if ((await child.closed) === 0) return (readable) => behindBubblewrap(bwrap, optional, readable);
      this.failure = child.stderr.trim();
    }
    return undefined;
  }
}
