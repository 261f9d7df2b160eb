// The virtual clock. It moves only when a timer or a `wait` moves it.
import { construct, defineProperty, getOwnPropertyDescriptor } from './primordials.js';

/** Every case starts at noon, UTC, on 1 January 2025. */
const START = 1_735_732_800_000;

/** Code that reads the clock this often is waiting for it to move, so from then on each reading moves it. */
const BUSY_WAIT_READINGS = 1_000;

let elapsed = 0;
let readings = 0;

export function resetClock(): void {
  elapsed = readings = 0;
}

/** Gives the time. Unlike `readClock`, it never moves the clock. */
export function now(): number {
  return elapsed;
}

export function moveClockTo(time: number): void {
  if (time > elapsed) elapsed = time;
  readings = 0;
}

export function readClock(): number {
  return ++readings > BUSY_WAIT_READINGS ? ++elapsed : elapsed;
}

function installIntlClock(): void {
  const { prototype } = Intl.DateTimeFormat;
  const boundFormat = getOwnPropertyDescriptor(prototype, 'format')?.get;
  const { formatToParts } = prototype;
  defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat) {
      const format = boundFormat?.call(this) as Intl.DateTimeFormat['format'];
      return (date: Date | number = Date.now()) => format(date);
    },
  });
  prototype.formatToParts = function (date = Date.now()) {
    return formatToParts.call(this, date);
  };
}

export function installClock(): void {
  const RealDate = Date;
  RealDate.now = () => START + readClock();
  const VirtualDate: DateConstructor = new Proxy(RealDate, {
    construct: (_, args, newTarget) =>
      construct(
        RealDate,
        args.length === 0 ? [START + readClock()] : args,
        newTarget === VirtualDate ? RealDate : newTarget,
      ),
    apply: () => new RealDate(START + readClock()).toString(),
  });
  defineProperty(RealDate.prototype, 'constructor', { value: VirtualDate });
  defineProperty(globalThis, 'Date', { value: VirtualDate });
  installIntlClock();

  // Code sleeps with `Atomics.wait`. The others would run callbacks outside any case, or read the real time.
  Atomics.wait = ((_cells: unknown, _index: unknown, _value: unknown, ms = 0) => {
    moveClockTo(elapsed + (Number.isFinite(ms) ? Math.ceil(ms) : 0));
    return 'timed-out';
  }) as typeof Atomics.wait;
  Reflect.deleteProperty(Atomics, 'waitAsync');
  FinalizationRegistry.prototype.register = () => {};
  for (const name of ['WebAssembly', 'Temporal']) Reflect.deleteProperty(globalThis, name);
}
