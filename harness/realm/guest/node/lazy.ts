import type { RealmRuntime } from '../runtime.js';

/**
 * Defines properties that are worked out when first read in a case, and can be assigned to.
 * Their values are reset for each case, so assigning to them does not taint the realm.
 */
export function defineLazy(runtime: RealmRuntime, target: object, makers: Record<string, () => unknown>): void {
  const values = new Map<string, unknown>();
  runtime.on('reset', () => values.size > 0 && values.clear());
  for (const [name, make] of Object.entries(makers)) {
    Object.defineProperty(target, name, {
      configurable: true,
      enumerable: target !== globalThis,
      get() {
        if (!values.has(name)) values.set(name, make());
        return values.get(name);
      },
      set: (value) => void values.set(name, value),
    });
  }
}
