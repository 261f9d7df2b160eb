// Node's timers, on the virtual clock.
import { now } from './clock.js';
import { charge } from './meter.js';
import { append, apply, defineProperty } from './primordials.js';

/** What making a timer costs, so that an endless chain of them is stopped as soon as an endless loop is. */
export const STEPS_PER_TIMER = 100;

const LONGEST_DELAY = 2 ** 31 - 1;

export interface TimerTask {
  run(): void;
  /** Undefined for an immediate. */
  delay?: number;
  repeats: boolean;
  due?: number;
  isPending: boolean;
  keepsAlive: boolean;
}

let byTime = new Map<number, TimerTask[]>();
/** The keys of `byTime`, latest first. */
let times: number[] = [];
let immediates: TimerTask[] = [];
let byId = new Map<number, TimerTask>();
let alive = 0;

export function resetTimers(): void {
  if (byId.size === 0) return;
  byId.forEach((task) => (task.isPending = false));
  [byTime, times, immediates, byId, alive] = [new Map(), [], [], new Map(), 0];
}

function update(task: TimerTask, change: Partial<TimerTask>): void {
  alive -= Number(task.isPending && task.keepsAlive);
  Object.assign(task, change);
  alive += Number(task.isPending && task.keepsAlive);
}

function schedule(task: TimerTask): void {
  const wasDue = task.isPending ? task.due : undefined;
  update(task, { isPending: true, due: task.delay === undefined ? undefined : now() + task.delay });
  const { due } = task;
  if (due === undefined) return append(immediates, task);
  if (due === wasDue) return;
  if (!byTime.has(due)) {
    byTime.set(due, []);
    let index = times.length;
    while (index > 0 && (times[index - 1] ?? 0) < due) index--;
    charge((times.length - index) >> 6);
    times.splice(index, 0, due);
  }
  append(byTime.get(due) ?? [], task);
}

export function hasLiveTimer(): boolean {
  return alive > 0;
}

export function nextDue(): number | undefined {
  return times[times.length - 1];
}

/** Takes the timers of the earliest time. Some may have been cleared or moved since. */
export function takeDue(): TimerTask[] {
  const due = times.pop() ?? 0;
  const tasks = byTime.get(due) ?? [];
  byTime.delete(due);
  return tasks.filter((task) => task.due === due);
}

export function takeImmediates(): TimerTask[] {
  const taken = immediates;
  if (taken.length > 0) immediates = [];
  return taken;
}

export function fire(task: TimerTask): void {
  if (!task.isPending) return;
  if (task.repeats) schedule(task);
  else update(task, { isPending: false });
  task.run();
}

class Timeout {
  readonly #task: TimerTask;
  readonly #id = byId.size + 1;

  constructor(callback: unknown, args: unknown[], timing: Pick<TimerTask, 'delay' | 'repeats'>) {
    if (typeof callback !== 'function') {
      throw new TypeError(`The "callback" argument must be of type function. Received ${typeof callback}`);
    }
    charge(STEPS_PER_TIMER);
    this.#task = { ...timing, run: () => void apply(callback, this, args), isPending: false, keepsAlive: true };
    byId.set(this.#id, this.#task);
    schedule(this.#task);
  }

  #change(change: Partial<TimerTask>): this {
    update(this.#task, change);
    return this;
  }

  ref(): this {
    return this.#change({ keepsAlive: true });
  }

  unref(): this {
    return this.#change({ keepsAlive: false });
  }

  close(): this {
    return this.#change({ isPending: false });
  }

  hasRef(): boolean {
    return this.#task.keepsAlive;
  }

  refresh(): this {
    schedule(this.#task);
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

function clear(timer: unknown): void {
  const task = timer === undefined || timer === null ? undefined : byId.get(Number(timer));
  if (task) update(task, { isPending: false });
}

function delayOf(given: unknown): number {
  const delay = Math.trunc(Number(given));
  return delay >= 1 && delay <= LONGEST_DELAY ? delay : 1;
}

export function installTimers(trackChanges: (shared: object) => void): void {
  const globals = {
    setTimeout: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      new Timeout(callback, args, { delay: delayOf(delay), repeats: false }),
    setInterval: (callback: unknown, delay?: unknown, ...args: unknown[]) =>
      new Timeout(callback, args, { delay: delayOf(delay), repeats: true }),
    setImmediate: (callback: unknown, ...args: unknown[]) => new Timeout(callback, args, { repeats: false }),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  for (const [name, value] of Object.entries(globals)) {
    defineProperty(globalThis, name, { value, writable: true, configurable: true });
  }
  trackChanges(Timeout.prototype);
}
