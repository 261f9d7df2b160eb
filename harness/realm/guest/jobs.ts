import type { createDraw } from '../../model/draw.js';
import { exceededLimit, type Observation, type Outcome, type Tally } from '../../model/observation.js';
import type { Answer, CallJob, GenerateJob, Job, SampleJob } from '../protocol.js';
import { functionNamed, outcomeOf } from './calls.js';
import { config } from './config.js';
import { awaitCall, resetLoop, type Running } from './event-loop.js';
import { attach } from './io.js';
import { runLive } from './live.js';
import { loadModules } from './load.js';
import { startBudget } from './meter.js';
import { apply, toJson } from './primordials.js';
import { type CaseRequest, modulesFor, runCase, runLoaded } from './run-case.js';
import { runSuite } from './run-suite.js';
import type { RealmRuntime } from './runtime.js';
import { TestScope } from './test-code.js';

function* sample(job: SampleJob): Running<Tally> {
  const counts = new Map<string, [Observation, number]>();
  const dropsOutput = !config.comparesOutput && job.input.call.kind === 'function';
  const run: CaseRequest = { ...job };
  const mayKeepLoaded = job.loadsOnce === true && job.input.call.kind !== 'program';
  let isLoaded = false;
  for (let index = 0; index < job.count; index++) {
    run.stream = job.firstStream + index;
    const seen: Observation = yield* isLoaded ? runLoaded(run) : runCase(run);
    isLoaded = mayKeepLoaded && seen.outcome.kind === 'returned';
    // Steps and output that is not compared must not make equal runs count as different.
    seen.steps = 0;
    if (dropsOutput && seen.printed !== '') Object.assign(seen, { printed: '', echoes: undefined });
    const key = toJson(seen);
    const entry = counts.get(key);
    if (entry) entry[1]++;
    else counts.set(key, [seen, 1]);
    if (!entry && exceededLimit(seen)) break;
  }
  return [...counts.values()];
}

/** Calls a function of the reference folder that no question tests, such as a checker. */
function* callHelper(job: CallJob | GenerateJob, makeArgs: (scope: TestScope) => unknown[]): Running<Outcome> {
  const failure = yield* loadModules(modulesFor(job.needs), { steps: job.steps, seed: 0 });
  if (failure) return failure;
  attach({ call: { kind: 'function', args: [] }, seed: 0 });
  startBudget(job.steps);
  resetLoop();
  const scope = new TestScope(job.needs);
  const call = (): unknown => {
    if (job.kind === 'call') scope.setUp();
    return job.name === undefined ? makeArgs(scope) : apply(functionNamed(job.name), undefined, makeArgs(scope));
  };
  return yield* outcomeOf(yield* awaitCall(call, false), { viewed: false });
}

function* generate(job: GenerateJob, runtime: RealmRuntime): Running<Answer<GenerateJob>> {
  const { draw, tape } = runtime.library<typeof createDraw>('draw')(job.source);
  const outcome = yield* callHelper(job, () => [draw]);
  return outcome.kind === 'returned' ? { kind: 'generated', test: outcome.value, tape } : outcome;
}

export function* runJob(job: Job, runtime: RealmRuntime): Running<Answer> {
  // The last job may have ended in a halt.
  startBudget(job.steps);
  switch (job.kind) {
    case 'case':
      return yield* runCase(job);
    case 'sample':
      return yield* sample(job);
    case 'call':
      return yield* callHelper(job, (scope) => scope.build(job.args));
    case 'live':
      return yield* runLive(job);
    case 'suite':
      return yield* runSuite(job, runtime);
    case 'generate':
      return yield* generate(job, runtime);
  }
}
