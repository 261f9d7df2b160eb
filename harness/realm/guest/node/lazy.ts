import type { World } from '../world.js';

/**
 * Defines properties that are worked out when first read in a case, and can be assigned to.
 * What a case did to them is forgotten with it, while the object itself stays as it was.
 */
export function defineLazy(world: World, target: object, makers: Record<string, () => unknown>): void {
  const values = new Map<string, unknown>();
  world.on('reset', () => values.size > 0 && values.clear());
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
