// This runs before a page's own scripts, and beside them. It takes away whatever would make two runs differ.
// A script can reach all of it, so nothing here decides a mark.
import { installClock, now, readClock } from '../../../realm/guest/clock.js';
import { nextRandom, reseed } from '../../../realm/guest/random.js';
import { allowFrames, beginAction, beginWait, hasTimers, installTimers, runNextDue, runNextInWait } from './timers.js';

/** One call runs at most this many timers, so that a long wait is not held to the CPU limit of one step. */
const TIMERS_PER_CALL = 500;

const NativePromise = Promise;
const channel = new MessageChannel();
const pending = new Set<Promise<unknown>>();

/** Lets the page's promise callbacks run, and waits for the reading that the browser is doing for it. */
async function untilIdle(): Promise<void> {
  do {
    for (const work of pending) await work;
    await new NativePromise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });
  } while (pending.size > 0);
}

function waitFor(work: Promise<unknown>): void {
  const forget = (): void => void pending.delete(ended);
  const ended: Promise<void> = work.then(forget, forget);
  pending.add(ended);
}

/** Calls `track` with the result of each call of these methods. */
function watch<Owner extends object, Result>(
  owner: Owner,
  methods: (keyof Owner)[],
  track: (result: Result) => Result,
): void {
  for (const method of methods) {
    owner[method] = new Proxy(owner[method] as () => Result, {
      apply: (native, self, args) => track(Reflect.apply(native, self, args) as Result),
    }) as Owner[keyof Owner];
  }
}

function watchReading(): void {
  const untilSettled = (promise: Promise<unknown>): Promise<unknown> => {
    waitFor(promise);
    // The page gets a promise of its own, so that a rejection that it ignores is still reported.
    return promise.then();
  };
  const untilEvent =
    (...types: string[]) =>
    (target: EventTarget): EventTarget => {
      waitFor(new NativePromise((resolve) => types.forEach((type) => target.addEventListener(type, resolve))));
      return target;
    };
  watch(window, ['fetch'], untilSettled);
  watch(Response.prototype, ['json', 'text', 'blob', 'arrayBuffer'], untilSettled);
  watch(Blob.prototype, ['text', 'arrayBuffer'], untilSettled);
  watch(IDBFactory.prototype, ['open'], untilEvent('success', 'error', 'blocked'));
  watch(IDBDatabase.prototype, ['transaction'], untilEvent('complete', 'abort'));
}

/** A dialog would stop the page, and every printed line would be sent to Seedmark. */
function silence(): void {
  const nothing = (): void => {};
  const prompt = (_question?: string, offered = ''): string => offered;
  Object.assign(window, { alert: nothing, print: nothing, confirm: () => true, prompt, open: () => null });
  for (const method of Object.keys(console)) Reflect.set(console, method, nothing);
}

async function runTimers(runNext: () => boolean): Promise<boolean> {
  for (let count = 0; count < TIMERS_PER_CALL; count++) {
    await untilIdle();
    if (!runNext()) return true;
  }
  return false;
}

const clock = {
  seed: (seed: number): void => reseed(seed),
  beginAction,
  beginWait,
  hasTimers,
  /** These two give false if there are more timers to run. */
  runWait: () => runTimers(runNextInWait),
  runDue(isAfterStep: boolean): Promise<boolean> {
    if (isAfterStep) allowFrames();
    return runTimers(runNextDue);
  },
};

export type PageClock = typeof clock;

installClock();
installTimers();
watchReading();
silence();
Math.random = nextRandom;
performance.now = readClock;
Object.defineProperty(Event.prototype, 'timeStamp', { get: now });
// These connect by themselves, and not through the requests that Seedmark answers.
for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport'])
  Reflect.deleteProperty(window, name);
Object.defineProperty(window, 'seedmarkClock', { value: Object.freeze(clock) });
