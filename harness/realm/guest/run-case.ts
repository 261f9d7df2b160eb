// One case, from a fresh load to its observation.
import type { Observation, Outcome } from '../../model/observation.js';
import { UNDEFINED } from '../../model/value.js';
import type { CaseJob } from '../protocol.js';
import { callFunction, callWith } from './calls.js';
import { runClassCase } from './class-case.js';
import { resetClock } from './clock.js';
import { config, moduleAt, type RealmModule } from './config.js';
import { awaitCall, isRunning, resetLoop, runLoop, type Running } from './event-loop.js';
import { emit } from './events.js';
import { attach, noteEffects } from './io.js';
import { importModule, loadModules, resetRealm, reuseInertModules } from './load.js';
import { LOADING_STEPS } from './loading-budget.js';
import { end, endingSoFar, startBudget, stepsUsed } from './meter.js';
import { branches } from './modules.js';
import { append, mapList } from './primordials.js';
import { reseed } from './random.js';
import { TestScope } from './test-code.js';
import { startTrace, stopTrace } from './trace.js';

/** `stream` is set where the case is one of many samples. */
export type CaseRequest = Omit<CaseJob, 'kind'> & { stream?: number };

type PartialObservation = Pick<Observation, 'outcome'> & Partial<Observation>;

const FINISHED: Outcome = { kind: 'returned', value: UNDEFINED };

/** Gives the modules that declare the names in `needs` and the `lent` names. */
export function modulesFor(needs: string[]): RealmModule[] {
  const modules: RealmModule[] = [];
  const add = ({ module: path }: { module: string }): void => {
    const module = moduleAt(path);
    if (module) append(modules, module);
  };
  mapList(config.lent, (lent) => mapList(lent[1], add));
  mapList(needs, (name) => mapList(config.bindings.get(name) ?? [], add));
  return modules;
}

/** Cases run by the thousand before the engine has optimised anything, so this path adds fields and copies no object. */
function observed(core: PartialObservation): Observation {
  const { outcome } = core;
  const isUnrepeatable = outcome.kind === 'stopped' && (outcome.limit === 'memory' || outcome.limit === 'stack');
  if (isUnrepeatable) return { outcome, printed: '', steps: 0 };
  noteEffects(core);
  core.steps = stepsUsed();
  if (config.recordsBranches) core.branches = [...branches];
  if (config.trace) core.trace = stopTrace(outcome);
  return core as Observation;
}

/** Promise callbacks that a failed case left waiting must not run in the next one. */
function* endCase(core: PartialObservation): Running<Observation> {
  const seen = observed(core);
  end(core.outcome);
  yield;
  return seen;
}

function* runProgram({ input, steps, stream, atEndOfInput }: CaseRequest): Running<Observation> {
  attach(input, atEndOfInput);
  startBudget(steps);
  resetRealm(input.seed, stream);
  branches.clear();
  if (config.trace) startTrace(config.trace);
  const entry = moduleAt(config.program ?? '');
  const failure: Outcome | undefined = entry
    ? yield* importModule(entry)
    : { kind: 'missing', name: config.program ?? '' };
  if (!failure) yield* runLoop();
  const outcome = failure ?? endingSoFar() ?? FINISHED;
  // Node, too, ends a program that waits for an answer that cannot come.
  const isWaiting = outcome.kind === 'out-of-input' || (outcome.kind === 'stopped' && outcome.limit === 'waiting');
  const hasFinished = isWaiting || (outcome.kind === 'exited' && outcome.code === 0);
  return yield* endCase({ outcome: hasFinished ? FINISHED : outcome });
}

function makeCall(
  scope: TestScope,
  { input: { call }, otherInstance }: CaseRequest,
): PartialObservation | Running<PartialObservation> {
  if (call.kind === 'function') return callFunction(scope, call.args);
  if (call.kind === 'class') return runClassCase(scope, call, otherInstance);
  if (call.kind === 'code')
    return callWith(scope, [], () => scope.resultOf('code', call.code), { toTheEnd: true, views: 'all-but-undefined' });
  throw new Error(`A ${call.kind} is not called.`);
}

/** Drops what loading or an earlier call left behind, and makes the call on the case's own input. */
export function* runLoaded(run: CaseRequest): Running<Observation> {
  attach(run.input, run.atEndOfInput);
  startBudget(LOADING_STEPS);
  resetLoop();
  resetClock();
  reseed(run.input.seed, run.stream);
  emit('loaded');
  if (branches.size > 0) branches.clear();
  const scope = new TestScope(run.needs);
  const setUp = config.setup === undefined ? undefined : yield* awaitCall(() => scope.setUp(), false);
  if (setUp && setUp.kind !== 'value') return yield* endCase({ outcome: setUp });
  startBudget(run.steps);
  // The question's `setup` may hold values of hidden tests, so a trace starts after it.
  if (config.trace) startTrace(config.trace);
  const made = makeCall(scope, run);
  const core = isRunning(made) ? yield* made : made;
  return core.outcome.kind === 'returned' ? observed(core) : yield* endCase(core);
}

/** A realm that was started in the middle of a sequence has nothing loaded to go on with. */
let hasLoaded = false;

export function* runCase(run: CaseRequest): Running<Observation> {
  const { input, steps, stream } = run;
  if (input.call.kind === 'program') return yield* runProgram(run);
  if (run.continues && hasLoaded) return yield* runLoaded(run);
  // Every case of a batch loads the subject's files, so a case that needs nothing else finds them loaded.
  const needsOnlySubject = input.call.kind === 'function' && run.needs.length === 1;
  const isReady = needsOnlySubject && reuseInertModules();
  const failure = isReady
    ? undefined
    : yield* loadModules(modulesFor(run.needs), { steps, stream, seed: input.seed, files: input.files });
  hasLoaded = !failure;
  if (failure) return { outcome: failure, printed: '', steps: 0 };
  const first = yield* runLoaded(run);
  if (run.twice && (first.outcome.kind === 'returned' || first.outcome.kind === 'threw'))
    first.second = yield* runLoaded(run);
  return first;
}
