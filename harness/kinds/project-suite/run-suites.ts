// Runs suites until each test has a result. After a hang or a crash, the suite runs again without the test that is to blame.
import type { SourceFile } from '../../model/submission.js';
import type { ReportedTest } from './protocol.js';
import { type ExceededLimit, type Run, runOnce, type RunSettings } from './run-once.js';

/** `error` is the runner's own text. */
export type TestOutcome =
  | { kind: 'passed' }
  | { kind: 'failed'; error: string }
  | { kind: 'not-loaded'; error: string }
  | { kind: 'crashed'; error: string }
  | { kind: 'stopped'; limit: ExceededLimit }
  | { kind: 'unreported' }
  /** It was not run, because other tests had decided the mark, or because its suite had stopped too often. */
  | { kind: 'not-run' };

export interface WantedTest {
  file: string;
  titles: string[];
  repeat: number;
}

export interface SuitesJob<Test extends WantedTest> {
  settings: RunSettings;
  tests: Test[];
  /** The whole copy of the project in which these suites run. */
  filesFor(suites: string[]): SourceFile[];
  /** Whether a test can still change a mark, given the outcomes so far. */
  stillMatters?(test: Test, outcomes: Map<Test, TestOutcome>): boolean;
}

/** Each of these runs costs up to a test's whole limit. */
export const MOST_RUNS_OF_A_SUITE = 40;
const MOST_RETRIES_ON_BUSY_MACHINE = 2;

/** A server that is started on port 0, or on none, gets a free port. */
const LISTENS = /\.listen\(\s*[^\s0()]/;

export const TIMED_OUT = /Exceeded timeout of|(Test|Hook) timed out|Timeout of \d+ms exceeded/i;

export const testsIn = ({ reports }: Run): ReportedTest[] => [...reports.values()].flatMap(({ tests }) => tests);

export const hasTimedOut = (run: Run): boolean => testsIn(run).some(({ error = '' }) => TIMED_OUT.test(error));

/** Runs suites, and runs them once more if a test timed out on a busy machine. */
export async function runWithRetry(...job: Parameters<typeof runOnce>): Promise<Run> {
  const run = await runOnce(...job);
  return run.wasHeldUp && hasTimedOut(run) ? runOnce(...job) : run;
}

const nameOf = ({ titles }: Pick<WantedTest, 'titles'>): string => titles.join(' ');
const isSame = (a: string[], b: string[]): boolean => a.length === b.length && a.every((title, i) => title === b[i]);

/** If the student's code adds a test of the same name, it cannot stand in for the instructor's: all must pass. */
export function reportOn(test: WantedTest, reported: ReportedTest[], wanted: WantedTest[]): ReportedTest | undefined {
  const namesakes = reported.filter(({ titles }) => isSame(titles, test.titles));
  const isAlone = !wanted.some((other) => other.repeat > 0 && isSame(other.titles, test.titles));
  return (isAlone && namesakes.find(({ status }) => status === 'failed')) || namesakes[test.repeat];
}

function endingOf({ exceeded, stderr }: Run, error = stderr): TestOutcome {
  if (exceeded) return { kind: 'stopped', limit: exceeded };
  return /heap out of memory/.test(error) ? { kind: 'stopped', limit: 'memory' } : { kind: 'crashed', error };
}

class SuiteRuns<Test extends WantedTest> {
  private readonly skip: string[] = [];
  private retries = 0;

  constructor(
    private readonly job: SuitesJob<Test>,
    private readonly file: string,
    private readonly outcomes: Map<Test, TestOutcome>,
  ) {}

  /** Takes what the first run showed, and runs the suite alone for as long as that settles more. */
  async settle(first: Run, wasAlone: boolean): Promise<void> {
    const { settings, stillMatters = () => true } = this.job;
    this.learnFrom(first, wasAlone);
    for (let runs = 1; runs < MOST_RUNS_OF_A_SUITE; runs++) {
      if (!this.open.some((test) => stillMatters(test, this.outcomes))) break;
      this.learnFrom(await runOnce(settings, this.job.filesFor([this.file]), [this.file], this.skip), true);
    }
    this.record(this.open, { kind: 'not-run' });
  }

  private get tests(): Test[] {
    return this.job.tests.filter(({ file }) => file === this.file);
  }

  private get open(): Test[] {
    return this.tests.filter((test) => !this.outcomes.has(test));
  }

  private record(tests: Test[], outcome: TestOutcome): void {
    for (const test of tests) this.outcomes.set(test, outcome);
  }

  private blame(names: string[], outcome: TestOutcome): void {
    this.skip.push(...names);
    this.record(
      this.open.filter((test) => names.includes(nameOf(test))),
      outcome,
    );
  }

  private learnFrom(run: Run, wasAlone: boolean): void {
    const report = run.reports.get(this.file);
    const progress = run.progress.get(this.file);
    const running = progress?.running;
    const hasResult = (name: string): boolean =>
      report?.tests.some((test) => nameOf(test) === name && test.status !== 'skipped') ?? false;
    if (running !== undefined && !hasResult(running) && !this.skip.includes(running))
      return this.blame([running], endingOf(run, report?.error));
    if (report) return this.takeReport(run, report.tests, report.error);
    // The run ended outside any test. With several suites, another may have been the cause.
    if (!wasAlone) return;
    if (!progress)
      return this.record(this.open, run.exceeded ? endingOf(run) : { kind: 'not-loaded', error: run.stderr });
    const next = this.open.find((test) => !progress.ended.has(nameOf(test)));
    if (!next) return this.record(this.open, endingOf(run));
    // A hook of the next test's block must have been running.
    const block = next.titles.slice(0, -1);
    const inBlock = this.open.filter(
      (test) => isSame(test.titles.slice(0, -1), block) && !progress.ended.has(nameOf(test)),
    );
    this.blame(inBlock.map(nameOf), endingOf(run));
  }

  private takeReport(run: Run, reported: ReportedTest[], fileError: string | undefined): void {
    const mayRetry = run.wasHeldUp && this.retries++ < MOST_RETRIES_ON_BUSY_MACHINE;
    for (const test of this.open) {
      const { status, error = fileError } = reportOn(test, reported, this.tests) ?? {};
      if (status === 'passed') this.record([test], { kind: 'passed' });
      else if (error === undefined)
        this.record([test], status === 'failed' ? { kind: 'failed', error: '' } : { kind: 'unreported' });
      else if (!(mayRetry && TIMED_OUT.test(error)))
        this.record([test], { kind: status ? 'failed' : 'not-loaded', error });
    }
  }
}

/**
 * The suites of each run. Jest runs all of its suites in one process, where a server or a connection that one leaves
 * open would fail the next that uses the same port. So a suite that listens gets a run of its own.
 */
export function groupsOf(suites: string[], files: SourceFile[], { command }: RunSettings): string[][] {
  const listens = (suite: string): boolean =>
    command.runner === 'jest' && files.some(({ path, text }) => path === suite && LISTENS.test(text));
  const groups = [suites.filter((suite) => !listens(suite)), ...suites.filter(listens).map((suite) => [suite])];
  return groups.filter((group) => group.length > 0);
}

export async function runSuites<Test extends WantedTest>(job: SuitesJob<Test>): Promise<Map<Test, TestOutcome>> {
  const outcomes = new Map<Test, TestOutcome>();
  const suites = [...new Set(job.tests.map(({ file }) => file))];
  for (const group of groupsOf(suites, job.filesFor(suites), job.settings)) {
    const first = await runOnce(job.settings, job.filesFor(group), group, []);
    for (const file of group) await new SuiteRuns(job, file, outcomes).settle(first, group.length === 1);
  }
  return outcomes;
}
