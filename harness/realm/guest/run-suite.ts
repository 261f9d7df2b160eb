// Runs a suite's tests in order and in one module state, as vitest does. Each has a step budget of its own.
import type { Outcome, ThrownError } from '../../model/observation.js';
import { MOST_RETRIES, type SuiteRun, type SuiteTestRun } from '../../model/suite.js';
import { UNDEFINED, type Value } from '../../model/value.js';
import type { SuiteJob } from '../protocol.js';
import { now } from './clock.js';
import { config, moduleAt, type RealmModule } from './config.js';
import { placeOf } from './errors.js';
import { awaitCall, resetLoop, type Running } from './event-loop.js';
import { emit } from './events.js';
import { askHost } from './host.js';
import { attach, watchPrinting } from './io.js';
import { loadModules } from './load.js';
import { endingSoFar, startBudget, stepsUsed } from './meter.js';
import { instantiate, linkSuites, trackPosition } from './modules.js';
import { builtinModule } from './node/modules.js';
import { protectBuiltIns, protectStackTraces } from './protect.js';
import { reseed } from './random.js';
import { modulesFor } from './run-case.js';
import type { RealmRuntime } from './runtime.js';
import { SuiteImports } from './suite-imports.js';
import type { Block, DeclaredTest, Framework, Hook, Wording } from './suites/tree.js';
import { markTainted } from './taint.js';
import { outcomeOfThrow } from './thrown.js';
import { startTrace, stopTrace } from './trace.js';

// eslint-disable-next-line no-control-regex -- vitest colours its messages for a terminal.
const COLOURS = /\x1b\[\d+m/g;

/** An opaque value is shown in brackets, so a description cannot be taken for a string. */
const inWords = (type: string): Value => ({ kind: 'opaque', type });

/** Rewrites the error of a failed assertion so that a beginner can read it. */
function readableError(error: ThrownError, wording: Wording | undefined): ThrownError {
  if (error.name !== 'AssertionError') return error;
  const message = error.message
    .replace(COLOURS, '')
    .replace(' // Object.is equality', '')
    .replace(/\s+(Received:|Number of calls:)[^]*/, '');
  if (/^Missing expected (exception|rejection)/.test(message))
    return { ...error, compared: { expected: inWords('an error'), got: inWords('no error') } };
  // A long message has been cut short.
  if (!wording?.message.startsWith(error.message) || !error.compared) return { ...error, message };
  const got = wording.got === undefined ? error.compared.got : inWords(wording.got);
  return { ...error, message, compared: { expected: inWords(wording.expected), got } };
}

type TestEnding = Pick<SuiteTestRun, 'outcome' | 'assertions' | 'printed' | 'trace'>;

const PASSED: Outcome = { kind: 'returned', value: UNDEFINED };
const DEFAULT_TIMEOUT_MS = 5_000;

function ownFailure(message: string): Outcome {
  return { kind: 'threw', error: { name: 'AssertionError', ancestors: ['Error'], message, origin: 'code' } };
}

/** A rejection that nothing handles fails no test in vitest. One that is a failed assertion must not be lost, though. */
export function isFailedAssertion(reason: unknown): boolean {
  const outcome = outcomeOfThrow(reason);
  return outcome.kind === 'threw' && (outcome.error.name === 'AssertionError' || outcome.error.compared !== undefined);
}

const holdsTestToRun = (node: Block | DeclaredTest): boolean =>
  node.mode !== 'skip' && (node.kind === 'test' || node.children.some(holdsTestToRun));

class SuiteRunner {
  readonly result: SuiteRun = { tests: [] };
  private parts = 0;
  private mostSteps = 0;

  constructor(
    private readonly job: SuiteJob,
    private readonly module: RealmModule,
    private readonly framework: Framework,
    private readonly imports: SuiteImports,
  ) {}

  /** Runs a hook or a body, and gives its failure. One that has killed a process before is not run again. */
  *attempt(work: () => unknown, timeoutMs = Infinity): Running<Outcome | undefined> {
    const position = { module: this.module.id, statement: -2 - this.parts++ };
    const fatal = config.skips.find(
      ({ module, statement }) => module === position.module && statement === position.statement,
    );
    if (fatal) return fatal.outcome;
    askHost((host) => host.report('{"kind":"working"}'));
    trackPosition(false, position);
    startBudget(this.job.steps);
    this.imports.startPart();
    const start = now();
    const settled = yield* awaitCall(work, false);
    this.mostSteps = Math.max(this.mostSteps, stepsUsed());
    if (endingSoFar()) resetLoop();
    if (settled.kind === 'value') return now() - start > timeoutMs ? { kind: 'stopped', limit: 'waiting' } : undefined;
    if (settled.kind !== 'threw') return settled;
    const name = this.imports.missingBehind(settled.error);
    if (name !== undefined) return { kind: 'missing', name };
    return { ...settled, error: readableError(settled.error, this.framework.lastWording()) };
  }

  private *runOnce(test: DeclaredTest, enclosing: Block[]): Running<TestEnding> {
    const timeoutMs =
      [test, ...enclosing.toReversed()].find((node) => node.timeoutMs !== undefined)?.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const parts = this.framework.start(test, enclosing);
    const failure = (yield* this.attempt(parts.setUp)) ?? (yield* this.attempt(parts.body, timeoutMs || Infinity));
    const lateFailure = yield* this.attempt(() => parts.tearDown(failure !== undefined));
    const outcome = failure ?? lateFailure ?? PASSED;
    const assertions = parts.assertions();
    if (parts.wasSkipped()) return { assertions };
    if (!test.isMeantToFail || outcome.kind === 'stopped') return { outcome, assertions };
    return {
      outcome: outcome === PASSED ? ownFailure('This test is meant to fail, and it passed.') : PASSED,
      assertions,
    };
  }

  private *runTest(test: DeclaredTest, enclosing: Block[]): Running<TestEnding> {
    const retries = [test, ...enclosing.toReversed()].find((node) => node.retries !== undefined)?.retries ?? 0;
    const trace = config.trace?.test === this.result.tests.length ? config.trace : undefined;
    if (trace) startTrace(trace);
    for (let left = Math.min(retries, MOST_RETRIES); ; left--) {
      const printed = watchPrinting();
      const ending = yield* this.runOnce(test, enclosing);
      if (ending.outcome === PASSED) return ending;
      if (!(left >= 1) || ending.outcome?.kind !== 'threw')
        return { ...ending, printed: printed() || undefined, trace: trace && stopTrace() };
    }
  }

  private record(test: DeclaredTest, enclosing: Block[], run: TestEnding): void {
    const { tests } = this.result;
    const { endsAtLimit, endsAtFailureOf = [] } = this.job;
    const name = [...enclosing.slice(1), test].map(({ title }) => title).join(' > ');
    const kind = run.outcome?.kind ?? 'returned';
    if ((endsAtLimit && kind === 'stopped') || (kind !== 'returned' && endsAtFailureOf.includes(tests.length)))
      this.result.isCutShort = true;
    tests.push({
      name,
      line: config.showsSuites ? placeOf(test.origin)?.line : undefined,
      ...run,
      steps: this.mostSteps,
    });
    this.mostSteps = 0;
  }

  /** A `beforeAll` or `afterAll` that fails also fails the tests of its block. */
  *runBlock(enclosing: Block[], inherited?: Outcome): Running {
    const block = enclosing.at(-1) as Block;
    const runsHooks = !inherited && holdsTestToRun(block);
    const cleanUps: Hook[] = [];
    const first = this.result.tests.length;
    const { beforeAll, afterAll } = block.hooks;
    const failure =
      runsHooks && beforeAll.length > 0
        ? yield* this.attempt(() => this.framework.runHooks(beforeAll, cleanUps))
        : inherited;
    for (const child of block.children) {
      if (this.result.isCutShort) return;
      if (child.kind === 'block') yield* this.runBlock([...enclosing, child], failure);
      else if (child.mode === 'skip') this.record(child, enclosing, { assertions: 0 });
      else
        this.record(
          child,
          enclosing,
          failure ? { outcome: failure, assertions: 0 } : yield* this.runTest(child, enclosing),
        );
    }
    const closing = [...afterAll.toReversed(), ...cleanUps];
    if (!runsHooks || closing.length === 0) return;
    const lateFailure = yield* this.attempt(() => this.framework.runHooks(closing, []));
    for (const test of this.result.tests.slice(first)) {
      if (lateFailure && test.outcome === PASSED) test.outcome = lateFailure;
      // The step budget follows from the reference's steps, and must cover the hook too.
      test.steps = Math.max(test.steps, this.mostSteps);
    }
  }
}

export function* runSuite(job: SuiteJob, runtime: RealmRuntime): Running<SuiteRun> {
  const module = moduleAt(job.module) as RealmModule;
  const framework = runtime.library<Framework>('test-framework');
  if (job.protection?.usesAssert)
    for (const name of ['assert', 'assert/strict']) Object.freeze(builtinModule(runtime, name));
  if (job.protection) protectBuiltIns(job.protection.patches);
  if (config.masksSolution) protectStackTraces();
  markTainted();
  const unloaded = yield* loadModules(modulesFor(job.needs), job);
  if (unloaded) return { failure: unloaded, tests: [] };

  attach({ call: { kind: 'suite', file: job.module, name: '' }, seed: job.seed });
  resetLoop();
  reseed(job.seed);
  emit('loaded');
  const imports = new SuiteImports(runtime, framework, job.needs);
  linkSuites(imports);
  const runner = new SuiteRunner(job, module, framework, imports);
  let root: Block | undefined;
  const failure = yield* runner.attempt(async () => {
    await instantiate(module).result;
    root = await framework.collect(job.describe);
  });
  if (failure || !root) return { failure, tests: [] };
  yield* runner.runBlock([root]);
  return runner.result;
}
