// `test.extend`: values that are set up for each test that asks for them.
import { membersAsked } from './parameters.js';
import type { Fixture, Step } from './tree.js';

const isOptions = (value: unknown): value is { auto?: boolean } =>
  typeof value === 'object' && value !== null && ['auto', 'scope', 'injected'].some((key) => key in value);

/** Reads `extend({ name: value })`, and `extend(name, value)`, whose function returns what the other passes to `use`. */
export function readFixtures([first, ...rest]: unknown[]): Fixture[] {
  if (typeof first === 'string')
    return [{ name: first, value: rest.at(-1), returns: true, isAuto: isOptions(rest[0]) && Boolean(rest[0].auto) }];
  return Object.entries(first as object).map(([name, given]: [string, unknown]) =>
    Array.isArray(given) && isOptions(given[1])
      ? { name, value: given[0] as unknown, returns: false, isAuto: Boolean(given[1].auto) }
      : { name, value: given, returns: false, isAuto: false },
  );
}

/** The fixtures of one run of a test. */
export class Fixtures {
  /** The last to be set up comes first. */
  readonly cleanUps: Step[] = [];
  private readonly begun = new Set<Fixture>();

  constructor(
    private readonly all: Fixture[],
    readonly context: Record<string, unknown>,
    private readonly textOf: (step: Step) => string,
  ) {}

  /** Puts into the context what a step's parameter asks for. Only a fixture's own set-up passes `asker`. */
  async provide(step: Step, index: number, asker?: Fixture): Promise<void> {
    if (this.all.length === 0) return;
    const automatic = asker ? [] : this.all.filter(({ isAuto }) => isAuto).map(({ name }) => name);
    for (const name of [...automatic, ...membersAsked(this.textOf(step), index)]) {
      // A fixture that asks for its own name gets the one that it overrides.
      const known = name === asker?.name ? this.all.slice(0, this.all.indexOf(asker)) : this.all;
      const fixture = known.findLast((one) => one.name === name);
      if (!fixture || this.begun.has(fixture)) continue;
      this.begun.add(fixture);
      await this.setUp(fixture);
    }
  }

  private async setUp(fixture: Fixture): Promise<void> {
    const { name, value, returns } = fixture;
    if (typeof value !== 'function') return void (this.context[name] = value);
    const make = value as Step;
    await this.provide(make, 0, fixture);
    const onCleanup = (step: Step): void => void this.cleanUps.unshift(step);
    if (returns) return void (this.context[name] = await make(this.context, { onCleanup }));
    await new Promise<unknown>((ready, fail) => {
      const use = (made: unknown): Promise<void> =>
        new Promise((release) => {
          this.context[name] = made;
          onCleanup(() => (release(), ended));
          ready(undefined);
        });
      const ended: Promise<unknown> = Promise.resolve(make(this.context, use));
      ended.then(ready, fail);
    });
  }
}
