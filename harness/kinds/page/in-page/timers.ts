// A page's timers and animation frames, on the virtual clock. They run only when Seedmark asks for it.
import { moveClockTo, now } from '../../../realm/guest/clock.js';

interface Timer {
  at: number;
  /** How many timers, or how many frames, led to this one. */
  depth: number;
  isFrame: boolean;
  run(): void;
}

const FRAME_MS = 16;
/** While more than this is left of a wait, frames come once a second. */
const SMOOTH_MS = 10_000;
/** Pages often ask for a frame within a frame. This many follow a step, although no time passes. */
const FRAMES_AFTER_STEP = 3;
/** As the HTML standard says, a timer that is nested more deeply than this takes at least 4 ms. */
const DEEPEST_INSTANT_TIMER = 5;

const timers = new Map<number, Timer>();
let lastId = 0;
let running: Timer | undefined;
let waitEnd = 0;
/** How far `Date` is ahead of the timers' time. */
let lead = 0;

const time = (): number => now() - lead;

const depthAfter = (isFrame: boolean): number => (running?.isFrame === isFrame ? running.depth + 1 : 1);

function setTimer(repeats: boolean, handler: TimerHandler, delay: unknown, args: unknown[]): number {
  const id = ++lastId;
  const schedule = (): void => {
    const depth = depthAfter(false);
    const ms = Math.max(Number(delay) | 0, depth > DEEPEST_INSTANT_TIMER ? 4 : 0);
    timers.set(id, { at: time() + ms, depth, isFrame: false, run });
  };
  const run = (): void => {
    if (repeats) schedule();
    if (typeof handler === 'function') Reflect.apply(handler, window, args);
    else window.eval(String(handler));
  };
  schedule();
  return id;
}

function requestFrame(callback: FrameRequestCallback): number {
  const period = waitEnd - time() > SMOOTH_MS ? 1_000 : FRAME_MS;
  const at = (Math.floor(time() / period) + 1) * period;
  timers.set(++lastId, { at, depth: depthAfter(true), isFrame: true, run: () => callback(now()) });
  return lastId;
}

export function installTimers(): void {
  const clear = (id: unknown): void => void timers.delete(Number(id));
  const idle: IdleDeadline = { didTimeout: false, timeRemaining: () => 50 };
  Object.assign(window, {
    setTimeout: (handler: TimerHandler, ms: unknown, ...args: unknown[]) => setTimer(false, handler, ms, args),
    setInterval: (handler: TimerHandler, ms: unknown, ...args: unknown[]) => setTimer(true, handler, ms, args),
    requestIdleCallback: (callback: IdleRequestCallback) => setTimer(false, callback, 0, [idle]),
    requestAnimationFrame: requestFrame,
    clearTimeout: clear,
    clearInterval: clear,
    cancelIdleCallback: clear,
    cancelAnimationFrame: clear,
  });
}

/** Moves `Date` on by a millisecond, and no timer. Pages use `Date.now()` as an id, so two steps must not share it. */
export function beginAction(): void {
  lead++;
  moveClockTo(now() + 1);
}

export function beginWait(ms: number): void {
  waitEnd = time() + ms;
}

/** Lets each loop of animation frames draw what the last step changed. */
export function allowFrames(): void {
  for (const timer of timers.values()) if (timer.isFrame) timer.depth = 1;
}

export function hasTimers(): boolean {
  return timers.size > 0;
}

function earliest(isReady: (timer: Timer) => boolean): [number, Timer] | undefined {
  let found: [number, Timer] | undefined;
  for (const entry of timers) if (isReady(entry[1]) && (!found || entry[1].at < found[1].at)) found = entry;
  return found;
}

function start(entry: [number, Timer] | undefined): boolean {
  running = entry?.[1];
  if (!entry) return false;
  timers.delete(entry[0]);
  try {
    entry[1].run();
  } catch (error) {
    reportError(error);
  }
  return true;
}

/** Moves the clock to the next timer of the wait, and runs it. If there is none, the wait ends and this gives false. */
export function runNextInWait(): boolean {
  const next = earliest(({ at }) => at <= waitEnd);
  moveClockTo((next?.[1].at ?? waitEnd) + lead);
  return start(next);
}

/** Runs one timer that is due, or else one frame. It gives false if there is neither. */
export function runNextDue(): boolean {
  return start(
    earliest(({ at, isFrame }) => !isFrame && at <= time()) ??
      earliest(({ depth, isFrame }) => isFrame && depth <= FRAMES_AFTER_STEP),
  );
}
