// Loading TypeScript and its standard library takes a second. Node can start from a snapshot in which that is done.
import { execFile } from 'node:child_process';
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
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { builtFile } from '../files/built-file.js';
import { lateOptimiser } from './late-optimiser.js';

export const COMPILER_SCRIPT = builtFile('compiler/compiler.cjs');

export const COMPILER_FLAGS = ['--max-old-space-size=1024', '--min-semi-space-size=16', '--stack-size=3000'];

/** A snapshot is used with the flags that it was made with. */
export const SNAPSHOT_FLAGS = [...COMPILER_FLAGS, '--initial-old-space-size=128', ...lateOptimiser(6)];

/** Inside the installation, since a snapshot is code: it must be as hard to plant as the package itself. */
const FOLDER = builtFile('../.seedmark/snapshots');

/** One for each Node that is in use, and a few to spare. */
const MOST_KEPT = 3;

/** A snapshot fits only the very Node and compiler that made it, and holds the paths that they had. */
function snapshotPath(): string {
  const { size, mtimeMs } = statSync(process.execPath);
  const facts = [
    process.execPath,
    size,
    mtimeMs,
    COMPILER_SCRIPT,
    SNAPSHOT_FLAGS,
    readFileSync(builtFile('lib/compiler.digest'), 'utf8'),
  ];
  return join(FOLDER, `${createHash('sha256').update(facts.join()).digest('hex').slice(0, 16)}.blob`);
}

function removeOldest(): void {
  const files = readdirSync(FOLDER).map((name) => join(FOLDER, name));
  const age = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  for (const file of files.sort((a, b) => age(b) - age(a)).slice(MOST_KEPT)) rmSync(file, { force: true });
}

async function make(path: string): Promise<void> {
  const draft = join(FOLDER, `${randomUUID()}.part`);
  mkdirSync(FOLDER, { recursive: true });
  accessSync(FOLDER, constants.W_OK);
  try {
    const flags = [...SNAPSHOT_FLAGS, '--snapshot-blob', draft, '--build-snapshot', COMPILER_SCRIPT];
    await promisify(execFile)(process.execPath, flags, { env: {} });
    renameSync(draft, path);
    removeOldest();
  } finally {
    rmSync(draft, { force: true });
  }
}

export function readySnapshot(): string | undefined {
  const path = snapshotPath();
  return existsSync(path) ? path : undefined;
}

/** The snapshot for this installation, made on first use. Undefined where none can be, as in a read-only folder. */
export async function findSnapshot(): Promise<string | undefined> {
  try {
    const path = snapshotPath();
    if (!existsSync(path)) await make(path);
    return path;
  } catch {
    return undefined;
  }
}
