import type { RealmRuntime } from '../runtime.js';

/**
 * Defines properties that are worked out when first read in a case, and can be assigned to.
 * Their values are reset for each case, so assigning to them does not taint the realm.
 */
export function defineLazy(runtime: RealmRuntime, target: object, makers: Record<string, () => unknown>): void {
  let resets = 0;
  runtime.on('reset', () => resets++);
  for (const [name, make] of Object.entries(makers)) {
    let value: unknown;
    let setAt = -1;
    const set = (given: unknown): void => {
      value = given;
      setAt = resets;
    };
    Object.defineProperty(target, name, {
      configurable: true,
      enumerable: target !== globalThis,
      get() {
        if (setAt !== resets) set(make());
        return value;
      },
      set,
    });
  }
}
