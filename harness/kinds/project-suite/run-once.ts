// Starts a real runner once, reads what it reports, and stops it at a limit.
import { randomUUID } from 'node:crypto';
import { relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { pathToFileURL } from 'node:url';
import { builtFile } from '../../files/built-file.js';
import type { InstalledPackages } from '../../files/installed-packages.js';
import { MOST_PROCESSES, type ProjectLauncher } from '../../isolate/project-launcher.js';
import type { Subprocess } from '../../isolate/subprocess.js';
import { usageOf } from '../../isolate/usage.js';
import { SystemError } from '../../model/problem.js';
import type { SourceFile } from '../../model/submission.js';
import { type Progress, PROGRESS_PREFIX, type ReportedTest, type RunnerJob, type RunnerReport } from './protocol.js';
import type { RunLimits, RunnerCommand } from './types.js';

export type ExceededLimit = 'time' | 'memory' | 'processes' | 'output';

export interface RunSettings {
  launcher: ProjectLauncher;
  packages: InstalledPackages;
  command: RunnerCommand;
  limits: RunLimits;
  isTrusted: boolean;
  signal?: AbortSignal;
}

export interface FileProgress {
  /** The test that had begun and not ended when the run did. */
  running?: string;
  ended: Set<string>;
}

/** Files are named by their paths in the project. */
export interface Run {
  reports: Map<string, { tests: ReportedTest[]; error?: string }>;
  /** A file is in this once it has loaded. */
  progress: Map<string, FileProgress>;
  exceeded?: ExceededLimit;
  stderr: string;
  /** The most CPU time that one test took, and that one stretch outside tests took. */
  longest: Pick<RunLimits, 'testMs' | 'loadMs'>;
  /** Whether the run spent much of its time waiting for a core, so that the runner's own timeouts say little. */
  wasHeldUp: boolean;
}

/** Several runs of different suites, as if they were one. */
export function joinRuns(runs: Run[]): Run {
  const longest = (stretch: keyof Run['longest']): number => Math.max(0, ...runs.map((run) => run.longest[stretch]));
  return {
    reports: new Map(runs.flatMap(({ reports }) => [...reports])),
    progress: new Map(runs.flatMap(({ progress }) => [...progress])),
    exceeded: runs.find(({ exceeded }) => exceeded)?.exceeded,
    stderr: runs.map(({ stderr }) => stderr).join(''),
    longest: { testMs: longest('testMs'), loadMs: longest('loadMs') },
    wasHeldUp: runs.some(({ wasHeldUp }) => wasHeldUp),
  };
}

const POLL_MS = 200;
/** Waiting for a timer counts this much less than computing, so that a runner's own timeout, with its better message, comes first. */
const SLEEP_DIVISOR = process.platform === 'linux' ? 3 : 1;
/** Progress can be forged, so the whole run has a limit too: this many times that of a stretch outside tests. */
const STRETCHES_IN_RUN = 30;

/** The `node_modules` folders that hold the packages. A package that is linked from elsewhere is not readable. */
function foldersToRead({ folders, commandFolders }: InstalledPackages): string[] {
  const paths = [...folders.values(), ...commandFolders];
  return [...new Set(paths.flatMap((path) => /^.*?[\\/]node_modules(?=[\\/])/.exec(path)?.[0] ?? []))];
}

function parseLine<Message>(line: string, prefix: string): Message | undefined {
  try {
    return line.startsWith(prefix) ? (JSON.parse(line.slice(prefix.length)) as Message) : undefined;
  } catch {
    return undefined;
  }
}

class Watcher {
  readonly run: Run = {
    reports: new Map(),
    progress: new Map(),
    stderr: '',
    longest: { testMs: 0, loadMs: 0 },
    wasHeldUp: false,
  };
  folder?: string;
  private stretch: 'testMs' | 'loadMs' = 'loadMs';
  private readonly spent = { inStretch: 0, inRun: 0, heldUp: 0, cpuMs: 0, output: 0 };

  constructor(
    private readonly child: Subprocess,
    private readonly limits: RunLimits,
    private readonly token: string,
  ) {}

  poll(): void {
    const { spent, limits, run } = this;
    const { cpuMs, isAsleep, memoryMb, processes } = usageOf(this.child.pid);
    const computed = Math.max(0, cpuMs - spent.cpuMs);
    const counted = Math.max(computed, isAsleep ? POLL_MS / SLEEP_DIVISOR : 0);
    spent.cpuMs = cpuMs;
    spent.inStretch += counted;
    spent.inRun += counted;
    if (!isAsleep) spent.heldUp += Math.max(0, POLL_MS - computed);
    run.wasHeldUp = spent.heldUp > spent.inRun / 2;
    run.longest[this.stretch] = Math.max(run.longest[this.stretch], spent.inStretch);
    if (
      spent.inStretch > limits[this.stretch] ||
      spent.inRun > STRETCHES_IN_RUN * Math.max(limits.loadMs, limits.testMs)
    )
      this.stop('time');
    if (memoryMb > limits.memoryMb) this.stop('memory');
    if (processes > MOST_PROCESSES) this.stop('processes');
  }

  read(line: string): void {
    const report = parseLine<RunnerReport>(line, this.token);
    const progress = parseLine<Progress>(line, PROGRESS_PREFIX);
    if (report?.kind === 'started') this.folder = report.folder;
    else if (report) {
      const tests = report.tests.map((test) => ({ ...test, error: test.error && this.plain(test.error) }));
      this.run.reports.set(this.pathOf(report.file), { tests, error: report.error && this.plain(report.error) });
      this.startStretch('loadMs');
    } else if (typeof progress?.file === 'string') this.note(progress);
    if (!report && (this.spent.output += line.length + 1) > this.limits.outputKb * 1024) this.stop('output');
  }

  /** Takes out colours, and the path of the throwaway folder. */
  plain(text: string): string {
    const folder = this.folder ?? '';
    const prefixes = [`${pathToFileURL(folder).href}/`, folder + sep, `${folder.replaceAll('\\', '/')}/`];
    return prefixes.reduce((rest, prefix) => rest.replaceAll(prefix, ''), stripVTControlCharacters(text));
  }

  private note(progress: Progress): void {
    const path = this.pathOf(progress.file);
    const ofFile = this.run.progress.get(path) ?? { ended: new Set<string>() };
    this.run.progress.set(path, ofFile);
    ofFile.running = progress.kind === 'begin' ? progress.name : undefined;
    if (progress.kind === 'end') ofFile.ended.add(progress.name);
    this.startStretch(progress.kind === 'begin' ? 'testMs' : 'loadMs');
  }

  private startStretch(stretch: 'testMs' | 'loadMs'): void {
    this.stretch = stretch;
    this.spent.inStretch = 0;
  }

  private pathOf(file: string): string {
    return relative(this.folder ?? '', file).replaceAll('\\', '/');
  }

  private stop(limit: ExceededLimit): void {
    this.run.exceeded ??= limit;
    this.child.kill();
  }
}

export function runOnce(settings: RunSettings, files: SourceFile[], suites: string[], skip: string[]): Promise<Run> {
  const { launcher, packages, command, limits, isTrusted, signal } = settings;
  const { runner, flags, nodeFlags, env, usesReactScripts } = command;
  const token = randomUUID();
  const job: RunnerJob = {
    runner,
    flags,
    usesReactScripts,
    files,
    packages: [...packages.folders],
    suites,
    skip,
    token,
  };
  const { commandFolders } = packages;
  const program = {
    script: builtFile('runner/main.mjs'),
    nodeFlags,
    env,
    readable: foldersToRead(packages),
    commandFolders,
    isTrusted,
  };
  return launcher.run(program, async (child) => {
    const watcher = new Watcher(child, limits, token);
    const timer = setInterval(() => watcher.poll(), POLL_MS);
    child.send(JSON.stringify(job));
    child.closeInput();
    try {
      for (let lines; (lines = await child.receive(Infinity, signal)).length > 0;)
        if (!watcher.run.exceeded) for (const line of lines) watcher.read(line);
    } finally {
      clearInterval(timer);
    }
    if (watcher.folder === undefined)
      throw new SystemError(`The test runner's process did not start: ${child.stderr.trim()}`);
    return { ...watcher.run, stderr: watcher.plain(child.stderr) };
  });
}
