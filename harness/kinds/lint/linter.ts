// Starts the processes in which ESLint runs. Loading it costs a second and linting a file far less, so a process is kept
// for the next submission where its rules allow that.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { builtFile } from '../../files/built-file.js';
import { shortDigestOf } from '../../files/digest.js';
import type { InstalledPackages } from '../../files/installed-packages.js';
import { Subprocess } from '../../isolate/subprocess.js';
import { SystemError } from '../../model/problem.js';
import { packagesOf } from '../installed.js';
import type { PlanRuntime } from '../plan-runtime.js';
import { type LintJob, type LintReply, REPLY_PREFIX } from './protocol.js';
import type { LintSetup } from './types.js';

const LONGEST_JOB_MS = 120_000;
const MOST_MEMORY_MB = 2_048;
/** The most processes that wait for another submission. */
const MOST_KEPT = 4;

class LintProcess {
  readonly closed: Promise<void>;
  private readonly folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'seedmark-lint-')));
  private readonly child: Subprocess;

  constructor(
    readonly key: string,
    { config, files }: LintSetup,
    packages: InstalledPackages,
  ) {
    const inFolder = (path: string): string => {
      mkdirSync(dirname(join(this.folder, path)), { recursive: true });
      return join(this.folder, path);
    };
    for (const { path, text } of files) writeFileSync(inFolder(path), text);
    for (const [name, target] of packages.folders) symlinkSync(target, inFolder(`node_modules/${name}`), 'junction');
    const flags = [`--max-old-space-size=${MOST_MEMORY_MB}`, '--no-warnings'];
    this.child = new Subprocess({
      argv: [process.execPath, ...flags, builtFile('lib/lint.worker.js'), config],
      cwd: this.folder,
    });
    this.closed = this.child.closed.then(() => rmSync(this.folder, { recursive: true, force: true }));
  }

  get isRunning(): boolean {
    return this.child.isRunning;
  }

  async lint(job: LintJob, signal?: AbortSignal): Promise<LintReply> {
    this.child.send(JSON.stringify(job));
    for (;;) {
      const lines = await this.child.receive(LONGEST_JOB_MS, signal);
      if (lines.length === 0) {
        const cause = this.child.hasTimedOut ? 'It took too long.' : this.child.stderr.slice(0, 500);
        return { kind: 'failed', message: `ESLint's process ended. ${cause}` };
      }
      const reply = lines.find((line) => line.startsWith(REPLY_PREFIX))?.slice(REPLY_PREFIX.length);
      // A message must not show the paths of this machine.
      if (reply) return JSON.parse(reply.replaceAll(JSON.stringify(this.folder + sep).slice(1, -1), '')) as LintReply;
    }
  }

  end(): Promise<void> {
    this.child.kill();
    return this.closed;
  }
}

class LintProcesses {
  private readonly running = new Set<LintProcess>();
  /** The oldest is first. */
  private readonly idle: LintProcess[] = [];
  private isClosed = false;

  async lint(setup: LintSetup, packages: InstalledPackages, job: LintJob, signal?: AbortSignal): Promise<LintReply> {
    const key = shortDigestOf([setup, [...packages.folders]]);
    const at = this.idle.findIndex((one) => one.key === key && one.isRunning);
    const linter = at < 0 ? this.start(key, setup, packages) : this.idle.splice(at, 1)[0]!;
    const reply = await linter.lint(job, signal);
    if (reply.kind === 'linted' && reply.canBeReused) this.idle.push(linter);
    else await linter.end();
    if (this.idle.length > MOST_KEPT) await this.idle.shift()?.end();
    return reply;
  }

  private start(key: string, setup: LintSetup, packages: InstalledPackages): LintProcess {
    if (this.isClosed) throw new SystemError('Marking was stopped.');
    const linter = new LintProcess(key, setup, packages);
    this.running.add(linter);
    void linter.closed.then(() => this.running.delete(linter));
    return linter;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.running].map((linter) => linter.end()));
  }
}

export function runEslint(
  runtime: PlanRuntime,
  setup: LintSetup,
  job: LintJob,
  signal?: AbortSignal,
): Promise<LintReply> {
  const packages = packagesOf(runtime, setup.packages);
  if (!packages.folders.has('eslint')) throw new SystemError('ESLint is not installed. Run "npm install" first.');
  return runtime.pools.shared('lint', () => new LintProcesses()).lint(setup, packages, job, signal);
}
