// Starts the compiler's process. Loading TypeScript takes a second, so Node starts from a snapshot in which that is done.
import { createHash, randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, join, relative } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { lateOptimiser } from '../../isolate/v8-flags.js';
import { Subprocess } from '../../isolate/subprocess.js';

const COMPILER_SCRIPT = builtFile('compiler/compiler.cjs');

const COMPILER_FLAGS = ['--max-old-space-size=1024', '--stack-size=3000'];

/** The compiler keeps little from one task to the next, so it collects its garbage early. That saves a third of its memory. */
const SMALL_HEAP = [
  '--min-semi-space-size=8',
  '--max-semi-space-size=8',
  '--initial-old-space-size=48',
  '--heap-growing-percent=50',
];

/** A snapshot must be used with the flags that it was made with. Rehashing its tables at each start would only cost time. */
const SNAPSHOT_FLAGS = [...COMPILER_FLAGS, ...SMALL_HEAP, '--no-rehash-snapshot', ...lateOptimiser(4)];

/**
 * Node copies a snapshot several times as it loads it. These settings of glibc make it reuse that memory, in large pages.
 * The process then starts sooner, and stays larger. Other systems ignore them.
 */
const QUICK_START = {
  GLIBC_TUNABLES: 'glibc.malloc.hugetlb=1:glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=134217728',
};

/** A snapshot is code, so it is kept inside the installation, where it is as hard to replace as the package itself. */
const FOLDER = builtFile('../.seedmark/snapshots');

/** Each version of Node that is in use needs its own snapshot. */
const MOST_KEPT = 3;

/** A build that failed is not tried again for this long, since trying costs more than starting without a snapshot. */
const RETRY_AFTER_MS = 24 * 3_600_000;

/** A snapshot fits only the very Node and compiler that made it, and holds the paths that they had. */
function snapshotPath(): string {
  const { size, mtimeMs } = statSync(process.execPath);
  const facts = [
    process.execPath,
    size,
    // A container's image may keep only whole seconds.
    Math.floor(mtimeMs / 1000),
    COMPILER_SCRIPT,
    SNAPSHOT_FLAGS,
    readFileSync(builtFile('lib/compiler.digest'), 'utf8'),
  ];
  return join(FOLDER, `${createHash('sha256').update(facts.join()).digest('hex').slice(0, 16)}.blob`);
}

const modifiedAt = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function removeOldest(): void {
  const files = readdirSync(FOLDER).map((name) => join(FOLDER, name));
  for (const file of files.sort((a, b) => modifiedAt(b) - modifiedAt(a)).slice(MOST_KEPT))
    rmSync(file, { force: true });
}

/** On Windows, Node cannot open a snapshot or its script by a path that is not ASCII. So both are named from `FOLDER`. */
function startWithSnapshot(snapshot: string, more: string[] = [], env?: Record<string, string>): Subprocess {
  const flags = [...SNAPSHOT_FLAGS, '--no-warnings', '--snapshot-blob', basename(snapshot), ...more];
  return new Subprocess({ argv: [process.execPath, ...flags, relative(FOLDER, COMPILER_SCRIPT)], cwd: FOLDER, env });
}

async function make(path: string): Promise<void> {
  const [draft, failure] = [join(FOLDER, `${randomUUID()}.part`), `${path}.failed`];
  if (Date.now() - modifiedAt(failure) < RETRY_AFTER_MS) return;
  mkdirSync(FOLDER, { recursive: true });
  accessSync(FOLDER, constants.W_OK);
  try {
    const builder = startWithSnapshot(draft, ['--build-snapshot']);
    if ((await builder.closed) === 0) renameSync(draft, path);
    // A build that Ctrl-C has ended says nothing, and is no failure.
    else if (builder.stderr) writeFileSync(failure, builder.stderr);
    removeOldest();
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Gives this installation's snapshot, and makes it on first use. Gives `undefined` if that fails, as in a read-only folder. */
export async function findSnapshot(): Promise<string | undefined> {
  try {
    const path = snapshotPath();
    if (!existsSync(path)) await make(path);
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

export type EarlyCompiler = Subprocess | undefined;

let early: EarlyCompiler;

export function startCompiler(snapshot: string | undefined): Subprocess {
  const started = early;
  early = undefined;
  if (started?.isRunning) return started;
  if (snapshot !== undefined) return startWithSnapshot(snapshot);
  return new Subprocess({ argv: [process.execPath, ...COMPILER_FLAGS, COMPILER_SCRIPT] });
}

/** All marking waits for the compiler, so a command that marks starts it before loading the rest of its own code. */
export function startCompilerEarly({ isPrecheck }: { isPrecheck: boolean }): EarlyCompiler {
  const snapshot = snapshotPath();
  return existsSync(snapshot) ? startWithSnapshot(snapshot, [], isPrecheck ? QUICK_START : {}) : undefined;
}

/** Offers an early compiler to the first engine that `work` opens, and ends it if no engine has used it. */
export async function withEarlyCompiler(started: EarlyCompiler, work: () => Promise<void>): Promise<void> {
  early = started;
  await work().finally(() => early?.kill());
}
