// vitest's fake timers are these, so the two agree on the order of everything.
import { type Clock, type FakeMethod, withGlobal } from '@sinonjs/fake-timers';

const LOOP_LIMIT = 10_000;
const TIMERS = [
  'setTimeout',
  'clearTimeout',
  'setInterval',
  'clearInterval',
  'setImmediate',
  'clearImmediate',
] as const;

interface FakeTimerOptions {
  now?: number | Date;
  toFake?: FakeMethod[];
  doNotFake?: FakeMethod[];
}

const RealDate = Date;
const fakes = withGlobal(globalThis);
let clock: Clock | undefined;
let fakesOnlyDate = false;

function useRealTimers(): void {
  clock?.uninstall();
  [clock, fakesOnlyDate] = [undefined, false];
}

function useFakeTimers(options: FakeTimerOptions = {}): void {
  const {
    now = Date.now(),
    toFake = [...TIMERS, 'Date', 'performance', 'hrtime'],
    doNotFake = [],
  } = typeof options === 'object' ? options : {};
  useRealTimers();
  const faked = toFake.filter((name) => !doNotFake.includes(name));
  clock = fakes.install({
    now,
    toFake: faked,
    loopLimit: LOOP_LIMIT,
    ignoreMissingTimers: true,
    shouldClearNativeTimers: true,
  });
}

function faked(): Clock {
  if (clock && !fakesOnlyDate) return clock;
  throw new Error('The timers are not fake. Call vi.useFakeTimers() first.');
}

const timers = {
  useFakeTimers,
  useRealTimers,
  isFakeTimers: (): boolean => clock !== undefined && !fakesOnlyDate,
  setSystemTime(time: number | string | Date): void {
    const now = new RealDate(time).getTime();
    if (clock) return clock.setSystemTime(now);
    useFakeTimers({ now, toFake: ['Date'] });
    fakesOnlyDate = true;
  },
  now: (): number => Date.now(),
  getMockedSystemTime: (): Date | null => (clock ? new RealDate(clock.now) : null),
  getRealSystemTime: (): number => RealDate.now(),
  getTimerCount: (): number => faked().countTimers(),
  runAllTicks: (): void => faked().runMicrotasks(),
  runAllTimers: (): void => void faked().runAll(),
  runAllTimersAsync: async (): Promise<void> => void (await faked().runAllAsync()),
  runOnlyPendingTimers: (): void => void faked().runToLast(),
  runOnlyPendingTimersAsync: async (): Promise<void> => void (await faked().runToLastAsync()),
  advanceTimersByTime: (ms: number): void => void faked().tick(ms),
  advanceTimersByTimeAsync: async (ms: number): Promise<void> => void (await faked().tickAsync(ms)),
  // Only Jest takes a number of steps.
  advanceTimersToNextTimer(steps = 1): void {
    for (let step = 0; step < steps; step++) {
      faked().next();
      faked().tick(0);
      if (faked().countTimers() === 0) break;
    }
  },
  async advanceTimersToNextTimerAsync(steps = 1): Promise<void> {
    for (let step = 0; step < steps; step++) {
      await faked().nextAsync();
      faked().tick(0);
      if (faked().countTimers() === 0) break;
    }
  },
  clearAllTimers(): void {
    const now = clock?.now;
    clock?.reset();
    clock?.setSystemTime(now);
  },
};

export type FakeTimers = typeof timers;

export default (): FakeTimers => timers;
