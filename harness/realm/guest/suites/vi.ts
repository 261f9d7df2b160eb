// `vi`, which is also `jest`.
import { clearAllMocks, fn, isMockFunction, resetAllMocks, restoreAllMocks, spyOn } from '@vitest/spy';
import type { FakeTimers } from '../library/fake-timers.js';
import type { RealmRuntime } from '../runtime.js';

const TIMER_METHODS = [
  ...[
    'useFakeTimers',
    'useRealTimers',
    'isFakeTimers',
    'setSystemTime',
    'getMockedSystemTime',
    'getRealSystemTime',
    'now',
  ],
  ...['getTimerCount', 'clearAllTimers', 'runAllTicks'],
  ...['runAllTimers', 'runOnlyPendingTimers', 'advanceTimersByTime', 'advanceTimersToNextTimer'].flatMap((name) => [
    name,
    `${name}Async`,
  ]),
];

/** Replaces members of an object until `undo`. */
function stubber(target: () => object): { stub(name: string, value: unknown): void; undo(): void } {
  const originals = new Map<string, PropertyDescriptor | undefined>();
  return {
    stub(name, value) {
      if (!originals.has(name)) originals.set(name, Object.getOwnPropertyDescriptor(target(), name));
      Object.defineProperty(target(), name, { value, writable: true, configurable: true, enumerable: true });
    },
    undo() {
      originals.forEach((original, name) =>
        original ? Object.defineProperty(target(), name, original) : Reflect.deleteProperty(target(), name),
      );
      originals.clear();
    },
  };
}

export function createVi(runtime: RealmRuntime, realGlobal: object): Record<string, unknown> {
  const { setTimeout: realTimeout } = globalThis;
  const timers = (): FakeTimers => runtime.library('fake-timers');
  const [globals, environment] = [stubber(() => realGlobal), stubber(() => process.env)];
  const replaced: (() => void)[] = [];

  /** Tries again every little while, until `attempt` stops throwing or the time is up. */
  async function waitFor(
    attempt: () => unknown,
    options: number | { timeout?: number; interval?: number } = {},
  ): Promise<unknown> {
    const { timeout = 1_000, interval = 50 } = typeof options === 'number' ? { timeout: options } : options;
    for (let waited = 0; ; waited += interval) {
      try {
        return await attempt();
      } catch (error) {
        if (waited >= timeout) throw error;
      }
      await new Promise((resolve) => realTimeout(resolve, interval));
      if (timers().isFakeTimers()) timers().advanceTimersByTime(interval);
    }
  }

  const chained =
    (action: (...args: never[]) => unknown) =>
    (...args: never[]) =>
      action(...args) ?? vi;
  const vi: Record<string, unknown> = {
    fn,
    // Node's globals are getters here, and a spy must replace the value.
    spyOn(target: Record<string, unknown>, name: string, access?: 'get') {
      if (target === realGlobal && !access)
        Object.defineProperty(target, name, { value: target[name], writable: true });
      return spyOn(target, name, access as 'get');
    },
    isMockFunction,
    mocked: (value: unknown) => value,
    hoisted: (make: () => unknown) => make(),
    waitFor,
    waitUntil: (condition: () => unknown, options?: number) =>
      waitFor(async () => (await condition()) || Promise.reject(new Error('Timed out in waitUntil')), options),
    replaceProperty(target: object, name: string, value: unknown) {
      const { stub, undo } = stubber(() => target);
      stub(name, value);
      replaced.unshift(undo);
      return { restore: undo, replaceValue: (next: unknown) => stub(name, next) };
    },
    clearAllMocks: chained(clearAllMocks),
    resetAllMocks: chained(resetAllMocks),
    restoreAllMocks: chained(() => {
      for (const undo of replaced.splice(0)) undo();
      restoreAllMocks();
    }),
    stubGlobal: chained(globals.stub),
    unstubAllGlobals: chained(globals.undo),
    stubEnv: chained((name: string, value: string | undefined) => {
      environment.stub(name, String(value));
      if (value === undefined) Reflect.deleteProperty(process.env, name);
    }),
    unstubAllEnvs: chained(environment.undo),
  };
  for (const name of TIMER_METHODS) {
    const call = (...args: never[]): unknown =>
      (timers()[name as keyof FakeTimers] as (...args: never[]) => unknown)(...args);
    vi[name] = name === 'getMockedSystemTime' ? call : chained(call);
  }
  return vi;
}
