// Loads the files that a case needs. A top-level statement that fails is noted, and left out from then on.
import type { Outcome } from '../../model/observation.js';
import type { Position, Reply } from '../protocol.js';
import { reseed } from './chance.js';
import { resetClock } from './clock.js';
import { awaitCall, resetLoop, type Running, settle } from './event-loop.js';
import { emit } from './events.js';
import { askHost } from './host.js';
import { hasUsedFiles, startLoading } from './io.js';
import { chargeLoadingTo, loadingStepsUsed, startLoadingBudgets } from './loading-budget.js';
import { end, endingSoFar } from './meter.js';
import { instantiate, isInstantiated, loadingPosition, resetModules, trackPosition } from './modules.js';
import { append, mapList, toJson } from './primordials.js';
import { moduleAt, stage, type StagedModule } from './stage.js';
import { outcomeOfThrow } from './thrown.js';
import { dropNewGlobals } from './watch.js';

export { LOADING_STEPS } from './loading-budget.js';

/** A load that takes this many steps is not repeated for every case. */
const SLOW_LOAD_STEPS = 1_000_000;
const MOST_SKIPS = 500;
const LEFT_RUNNING = -1;

/** The slow load that the next case of the same batch may use again. */
let kept: { stage: object; modules: string } | undefined;

const keyOf = (modules: StagedModule[]): string => toJson(mapList(modules, ({ id }) => id));

/**
 * Cases that share a load can affect each other. So only a student's code is kept, because a failure of that is tried
 * again in a realm of its own.
 */
function keepIfSlow(modules: StagedModule[]): void {
  const mayKeep = loadingStepsUsed() >= SLOW_LOAD_STEPS && !hasUsedFiles();
  if (mayKeep && modules.some(({ mayStayLoaded }) => mayStayLoaded)) kept = { stage, modules: keyOf(modules) };
}

export function resetRealm(seed: number, stream?: number): void {
  kept = undefined;
  dropNewGlobals();
  resetModules();
  resetLoop();
  resetClock();
  reseed(seed, stream);
  emit('reset');
}

/** The modules that await at their top level among those that a module imports, deepest first. */
function awaitedImports(module: StagedModule, seen = new Set([module])): StagedModule[] {
  return module.imports.flatMap(([, path]) => {
    const imported = moduleAt(path);
    if (!imported || imported.owner === 'package' || seen.has(imported)) return [];
    return [...awaitedImports(imported, seen.add(imported)), ...(imported.isAsync ? [imported] : [])];
  });
}

/** Runs a module's top level to its end, after its imports'. Gives the failure, if there is one. */
export function* importModule(module: StagedModule): Running<Outcome | undefined> {
  const order = module.imports.length === 0 ? [module] : [...awaitedImports(module), module];
  for (let index = 0; index < order.length; index++) {
    const next = order[index] as StagedModule;
    if (isInstantiated(next)) continue;
    try {
      const { result } = instantiate(next);
      // An ES module's promise callbacks come before its `nextTick`s.
      if (next.isEsModule && stage.program !== undefined && !next.isAsync) yield;
      const settled = next.isAsync ? yield* awaitCall(() => result, false) : undefined;
      if (settled && settled.kind !== 'value') return settled;
    } catch (error) {
      return outcomeOfThrow(error);
    }
    if (endingSoFar()) return endingSoFar();
  }
  return undefined;
}

/** How many skips there were before the first that holds for one case alone. */
let lastingSkips: { of: unknown; count: number } | undefined;

/** A failure after the case's files were read may be down to them, and may quote them. So nobody hears of it. */
function skip(position: Position, outcome: Outcome): void {
  const { skips } = stage;
  if (hasUsedFiles()) lastingSkips ??= { of: skips, count: skips.length };
  append(skips, { ...position, outcome });
  if (!lastingSkips)
    askHost((host) => host.report(toJson({ kind: 'skip', skip: { ...position, outcome } } satisfies Reply)));
}

function forgetLastCasesSkips(): void {
  if (lastingSkips?.of === stage.skips) stage.skips.length = lastingSkips.count;
  lastingSkips = undefined;
}

/** What the top level started and did not await, such as an async `main()`, runs here and belongs to no case. */
function* finishLeftovers({ id }: StagedModule): Running {
  const position = { module: id, statement: LEFT_RUNNING };
  const isSkipped =
    stage.skips.length > 0 && stage.skips.some((known) => known.module === id && known.statement === LEFT_RUNNING);
  if (isSkipped) end({ kind: 'exited', code: 0 });
  trackPosition(true, position);
  chargeLoadingTo('trial');
  yield* settle();
  const ending = endingSoFar();
  if (ending?.kind === 'stopped') skip(position, ending);
}

/** Gives the failure, where no statement can be blamed for it. */
export function* loadModules(
  modules: StagedModule[],
  job: { steps: number; seed: number; stream?: number; files?: Record<string, string> },
): Running<Outcome | undefined> {
  if (kept?.stage === stage && job.stream === undefined && kept.modules === keyOf(modules)) return undefined;
  forgetLastCasesSkips();
  for (;;) {
    startLoading(job.files);
    startLoadingBudgets(job.steps);
    // Another seed than the case's, or a number drawn here would be drawn again by the call.
    resetRealm(-job.seed - 1, job.stream);
    trackPosition(true);
    let failure: Outcome | undefined;
    for (let index = 0; index < modules.length && !failure; index++)
      failure = yield* importModule(modules[index] as StagedModule);
    const position = loadingPosition();
    if (failure) {
      end(failure);
      yield* settle();
    } else if (modules[0]) yield* finishLeftovers(modules[0]);
    trackPosition(false);
    if (!failure) keepIfSlow(modules);
    if (!failure || !position || stage.skips.length >= MOST_SKIPS) return failure;
    skip(position, failure);
  }
}
