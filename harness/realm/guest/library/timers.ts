import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

interface TimerOptions {
  signal?: AbortSignal;
  ref?: boolean;
}

function abortError(signal: AbortSignal): Error {
  const error = new Error('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

function wait<Value>(
  ms?: number,
  value?: Value,
  { signal, ref = true }: TimerOptions = {},
): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) throw abortError(signal);
    const timer = setTimeout(resolve, ms, value);
    if (!ref) timer.unref();
    signal?.addEventListener('abort', () => {
      clearTimeout(timer);
      reject(abortError(signal));
    });
  });
}

const promises = {
  setTimeout: wait,
  setImmediate: (value?: unknown) => new Promise((resolve) => setImmediate(resolve, value)),
  async *setInterval(ms?: number, value?: unknown, options?: TimerOptions) {
    for (;;) yield await wait(ms, value, options);
  },
  scheduler: {
    wait: (ms: number, options?: TimerOptions) => wait(ms, undefined, options),
    yield: (): Promise<unknown> => promises.setImmediate(),
  },
};

export type TimersModule = { promises: typeof promises };

export default (runtime: RealmRuntime): TimersModule => {
  const callbacks = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate };
  runtime.trackChanges(promises.scheduler);
  return share(runtime, { ...callbacks, promises: share(runtime, promises) });
};
