// A suite imports a stand-in for each file of the solution. When it replaces an export there, as `vi.spyOn` does, the
// solution's other files must see the replacement too.
import { instantiate, isInstantiated } from './modules.js';
import { defineProperty, getOwnPropertyDescriptor, isObject, keys } from './primordials.js';
import { moduleAt, stage } from './stage.js';

/**
 * Makes the solution's modules export what `read` gives, wherever they export `original`. A student may export a
 * function from any file and under any name, so an object is found by its identity. Gives the way to undo it.
 */
export function redirectExport(name: string, original: unknown, read: () => unknown): () => void {
  const changed: [holder: object, key: string, descriptor: PropertyDescriptor][] = [];
  for (const holder of exportHolders()) {
    for (const key of keys(holder)) {
      const descriptor = getOwnPropertyDescriptor(holder, key);
      // A getter passes on another file's export, and so it follows that one.
      if (!descriptor?.configurable || !descriptor.writable || descriptor.value !== original) continue;
      if (!isObject(original) && key !== name) continue;
      changed.push([holder, key, descriptor]);
      defineProperty(holder, key, { get: read, set: (value: unknown) => void (descriptor.value = value) });
    }
  }
  return () => changed.forEach(([holder, key, descriptor]) => defineProperty(holder, key, descriptor));
}

/** The `exports` of each loaded file of the solution, and its default export if that is a plain object. */
function exportHolders(): object[] {
  return [...stage.ids.keys()].flatMap((path) => {
    const module = moduleAt(path);
    // Under a student's own suite, the solution is the reference's, and its modules are `lent`.
    if ((module?.owner !== 'solution' && module?.owner !== 'lent') || module.suite || !isInstantiated(module))
      return [];
    const { exports } = instantiate(module).module;
    if (!isObject(exports)) return [];
    const byDefault: unknown = getOwnPropertyDescriptor(exports, 'default')?.value;
    return isObject(byDefault) && typeof byDefault !== 'function' ? [exports, byDefault] : [exports];
  });
}
