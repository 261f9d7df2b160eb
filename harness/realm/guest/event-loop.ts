// Node's event loop, as a generator. At each `yield` the process runs the realm's waiting promise callbacks.
import type { Outcome } from '../../model/observation.js';
import { moveClockTo, now } from './clock.js';
import { expectPromises, expectsPromises } from './config.js';
import { emit } from './events.js';
import { charge, end, endingSoFar } from './meter.js';
import { append, defineProperty, hasOwn, isObject, uncurry } from './primordials.js';
import { outcomeOfThrow } from './thrown.js';
import {
  fire,
  hasLiveTimer,
  nextDue,
  resetTimers,
  STEPS_PER_TIMER,
  takeDue,
  takeImmediates,
  type TimerTask,
} from './timers.js';

export type Running<Result = void> = Generator<void, Result, void>;

/** Tells work that must be run from a result that is there already. */
export function isRunning<Result extends { outcome: Outcome }>(
  work: Result | Running<Result>,
): work is Running<Result> {
  return !hasOwn(work, 'outcome');
}

/** The result of a call. A returned value has not been encoded yet. */
export type Settled = { kind: 'value'; value: unknown } | Outcome;

type Callback = () => void;

const then = uncurry(Promise.prototype.then);
const resolve = Promise.resolve.bind(Promise);

function resolved(value?: unknown): Promise<unknown> {
  expectPromises();
  return resolve(value);
}

/** The clock moves during a chain of immediates, as in Node. Otherwise no timer could end such a chain. */
const TURNS_PER_MS = 100;

let ticks: Callback[] = [];
let finishedWork: Callback[] = [];
let turns = 0;

export function resetLoop(): void {
  if (ticks.length + finishedWork.length > 0) ticks.length = finishedWork.length = 0;
  turns = 0;
  resetTimers();
}

export function nextTick(callback: Callback): void {
  charge(STEPS_PER_TIMER / 10);
  append(ticks, callback);
}

export function later(callback: Callback): void {
  append(finishedWork, callback);
}

/** An error that nothing caught ends the case, as it would end Node, unless the code listens for it on `process`. */
export function uncaught(error: unknown, event: 'uncaughtException' | 'unhandledRejection'): void {
  try {
    const isHandled =
      !endingSoFar() &&
      (process.emit(event as 'uncaughtException', error as Error) || process.emit('uncaughtException', error as Error));
    if (!isHandled) end(outcomeOfThrow(error));
  } catch (again) {
    end(outcomeOfThrow(again));
  }
}

function guarded(callback: Callback): void {
  try {
    if (!endingSoFar()) callback();
  } catch (error) {
    uncaught(error, 'uncaughtException');
  }
}

export function installMicrotasks(): void {
  const queueMicrotask = (callback: Callback): void => void then(resolved(), () => guarded(callback));
  defineProperty(globalThis, 'queueMicrotask', { value: queueMicrotask, writable: true, configurable: true });
}

/** Runs `nextTick` and promise callbacks until none is left. */
export function* settle(): Running {
  do {
    while (ticks.length > 0) {
      const batch = ticks;
      ticks = [];
      batch.forEach(guarded);
    }
    if (expectsPromises()) yield;
  } while (ticks.length > 0);
}

function* fireAll(tasks: TimerTask[], cost: number): Running {
  for (let index = 0; index < tasks.length && !endingSoFar(); index++) {
    const task = tasks[index] as TimerTask;
    if (!task.isPending) continue;
    guarded(() => {
      charge(task.repeats ? cost : 1);
      fire(task);
    });
    yield* settle();
  }
}

function* fireTimersUpTo(time: number, cost: number): Running {
  for (let due = nextDue(); due !== undefined && due <= time && !endingSoFar(); due = nextDue()) {
    const tasks = takeDue().filter(({ isPending }) => isPending);
    if (tasks.length > 0) moveClockTo(due);
    yield* fireAll(tasks, cost);
  }
}

/** Runs the callbacks of finished input and output, then the immediates. Gives whether there were any. */
function* runReadyWork(): Running<boolean> {
  const work = finishedWork;
  if (work.length > 0) finishedWork = [];
  for (let index = 0; index < work.length; index++) {
    guarded(() => charge(STEPS_PER_TIMER / 10));
    guarded(work[index] as Callback);
    yield* settle();
  }
  const immediates = takeImmediates();
  if (immediates.length > 0) yield* fireAll(immediates, 1);
  if (work.length + immediates.length === 0) return false;
  if (++turns % TURNS_PER_MS === 0) moveClockTo(now() + 1);
  return true;
}

const announceIdle = (): void => emit('idle');

/** Runs the loop until `isDone`, or until nothing is left that could make it so. */
export function* runLoop(isDone: () => boolean = () => false): Running {
  yield* settle();
  // Starting up takes Node a moment, so the shortest timers come before the first immediates.
  let horizon = now() + 1;
  while (!endingSoFar() && !isDone()) {
    if (hasLiveTimer()) yield* fireTimersUpTo(horizon, STEPS_PER_TIMER);
    const wasBusy = (finishedWork.length > 0 || hasLiveTimer()) && (yield* runReadyWork());
    horizon = wasBusy ? now() : (nextDue() ?? now());
    if (wasBusy || hasLiveTimer() || isDone()) continue;
    guarded(announceIdle);
    if (ticks.length + finishedWork.length === 0 && !hasLiveTimer()) return;
    yield* settle();
  }
}

/** Lets time pass, with every timer that falls in it. Its length bounds the work, so intervals cost one step. */
export function* wait(ms: number): Running {
  const until = now() + ms;
  yield* settle();
  while (!endingSoFar()) {
    if (yield* runReadyWork()) yield* fireTimersUpTo(now(), 1);
    else if ((nextDue() ?? Infinity) <= until) yield* fireTimersUpTo(nextDue() ?? until, 1);
    else break;
  }
  moveClockTo(until);
}

export function isLoopEmpty(): boolean {
  return !expectsPromises() && ticks.length + finishedWork.length === 0 && !hasLiveTimer();
}

export function isThenable(value: unknown): boolean {
  return isObject(value) && typeof (value as Partial<Promise<unknown>>).then === 'function';
}

/** Makes a call and awaits what it returns. Unless `toTheEnd`, timers that outlast it are left pending. */
export function* awaitCall(call: () => unknown, toTheEnd: boolean): Running<Settled> {
  let settled: Settled | undefined;
  try {
    const value = call();
    if (!isThenable(value)) settled = { kind: 'value', value };
    else {
      void then(
        resolved(value),
        (result: unknown) => (settled = { kind: 'value', value: result }),
        (error: unknown) => (settled = outcomeOfThrow(error)),
      );
    }
  } catch (error) {
    settled = outcomeOfThrow(error);
  }
  if (!isLoopEmpty()) yield* runLoop(() => settled !== undefined && (settled.kind !== 'value' || !toTheEnd));
  return endingSoFar() ?? settled ?? { kind: 'stopped', limit: 'waiting' };
}
