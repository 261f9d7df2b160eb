// Loads the files that a case needs. A top-level statement that fails is noted, and left out from then on.
import type { Outcome } from '../../model/observation.js';
import type { Position, Reply } from '../protocol.js';
import { resetClock } from './clock.js';
import { config, moduleAt, type RealmModule } from './config.js';
import { awaitCall, resetLoop, type Running, settle } from './event-loop.js';
import { emit } from './events.js';
import { askHost } from './host.js';
import { hasUsedFiles, startLoading } from './io.js';
import { chargeLoadingTo, loadingStepsUsed, startLoadingBudgets } from './loading-budget.js';
import { end, endingSoFar } from './meter.js';
import {
  hasOnlyInertModules,
  instantiate,
  isInstantiated,
  loadingPosition,
  resetModules,
  trackPosition,
} from './modules.js';
import { append, mapList, toJson } from './primordials.js';
import { reseed } from './random.js';
import { dropNewGlobals } from './taint.js';
import { outcomeOfThrow } from './thrown.js';

/** A load that takes this many steps is not repeated for every case. */
const SLOW_LOAD_STEPS = 1_000_000;
const MOST_SKIPS = 500;
const LEFT_RUNNING = -1;

/** The slow load that the next case of the same batch may use again. */
let kept: { config: object; modules: string } | undefined;

const keyOf = (modules: RealmModule[]): string => toJson(mapList(modules, ({ id }) => id));

/**
 * Cases that share a load can affect each other. So only a student's code is kept loaded, because a case that it
 * fails is run again in a realm of its own.
 */
function keepIfSlow(modules: RealmModule[]): void {
  const mayKeep = loadingStepsUsed() >= SLOW_LOAD_STEPS && !hasUsedFiles();
  if (mayKeep && modules.some(({ mayStayLoaded }) => mayStayLoaded)) kept = { config, modules: keyOf(modules) };
}

/** The config under which the modules that are now loaded were loaded without a failure. */
let loadedUnder: object | undefined;

/** Prepares for another case on the modules that are loaded, if those are as good as new. Gives whether they are. */
export function reuseInertModules(): boolean {
  if (loadedUnder !== config || !hasOnlyInertModules()) return false;
  dropNewGlobals();
  emit('reset');
  return true;
}

export function resetRealm(seed: number, stream?: number): void {
  kept = loadedUnder = undefined;
  dropNewGlobals();
  resetModules();
  resetLoop();
  resetClock();
  reseed(seed, stream);
  emit('reset');
}

/** The modules that await at their top level among those that a module imports, deepest first. */
function awaitedImports(module: RealmModule, seen = new Set([module])): RealmModule[] {
  return module.imports.flatMap(([, path]) => {
    const imported = moduleAt(path);
    if (!imported || imported.owner === 'package' || seen.has(imported)) return [];
    return [...awaitedImports(imported, seen.add(imported)), ...(imported.isAsync ? [imported] : [])];
  });
}

/** Runs a module's top level to its end, after its imports'. Gives the failure, if there is one. */
export function* importModule(module: RealmModule): Running<Outcome | undefined> {
  const order = module.imports.length === 0 ? [module] : [...awaitedImports(module), module];
  for (let index = 0; index < order.length; index++) {
    const next = order[index] as RealmModule;
    if (isInstantiated(next)) continue;
    try {
      const { result } = instantiate(next);
      // An ES module's promise callbacks come before its `nextTick`s.
      if (next.isEsModule && config.program !== undefined && !next.isAsync) yield;
      const settled = next.isAsync ? yield* awaitCall(() => result, false) : undefined;
      if (settled && settled.kind !== 'value') return settled;
    } catch (error) {
      return outcomeOfThrow(error);
    }
    if (endingSoFar()) return endingSoFar();
  }
  return undefined;
}

/** The skips after the first `count` apply to one case only, and are removed before the next. */
let lastingSkips: { of: unknown; count: number } | undefined;

/** A failure after the case's files were read may be caused by them, and may quote them. So it is not reported. */
function skip(position: Position, outcome: Outcome): void {
  const { skips } = config;
  if (hasUsedFiles()) lastingSkips ??= { of: skips, count: skips.length };
  append(skips, { ...position, outcome });
  if (!lastingSkips)
    askHost((host) => host.report(toJson({ kind: 'skip', skip: { ...position, outcome } } satisfies Reply)));
}

function forgetLastCasesSkips(): void {
  if (lastingSkips?.of === config.skips) config.skips.length = lastingSkips.count;
  lastingSkips = undefined;
}

/** What the top level started and did not await, such as an async `main()`, runs here and belongs to no case. */
function* finishLeftovers({ id }: RealmModule): Running {
  const position = { module: id, statement: LEFT_RUNNING };
  const isSkipped =
    config.skips.length > 0 && config.skips.some((known) => known.module === id && known.statement === LEFT_RUNNING);
  if (isSkipped) end({ kind: 'exited', code: 0 });
  trackPosition(true, position);
  chargeLoadingTo('trial');
  yield* settle();
  const ending = endingSoFar();
  if (ending?.kind === 'stopped') skip(position, ending);
}

/** Gives the failure if skipping a statement cannot avoid it. */
export function* loadModules(
  modules: RealmModule[],
  job: { steps: number; seed: number; stream?: number; files?: Record<string, string> },
): Running<Outcome | undefined> {
  if (kept?.config === config && job.stream === undefined && kept.modules === keyOf(modules)) return undefined;
  forgetLastCasesSkips();
  for (;;) {
    startLoading(job.files);
    startLoadingBudgets(job.steps);
    // Loading has its own seed. Otherwise the call would draw the same numbers as the top level did.
    resetRealm(-job.seed - 1, job.stream);
    trackPosition(true);
    let failure: Outcome | undefined;
    for (let index = 0; index < modules.length && !failure; index++)
      failure = yield* importModule(modules[index] as RealmModule);
    const position = loadingPosition();
    if (failure) {
      end(failure);
      yield* settle();
    } else if (modules[0]) yield* finishLeftovers(modules[0]);
    trackPosition(false);
    if (!failure) {
      keepIfSlow(modules);
      loadedUnder = config;
      return undefined;
    }
    if (!position || config.skips.length >= MOST_SKIPS) return failure;
    skip(position, failure);
  }
}
