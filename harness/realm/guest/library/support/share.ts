import type { RealmRuntime } from '../../runtime.js';

/** Tracks changes to a module, its classes and their prototypes, since later cases get the same objects. */
export function share<Exports extends object>(runtime: RealmRuntime, exports: Exports): Exports {
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
    if (typeof value !== 'function' || !/^[A-Z]/.test(name)) continue;
    // Bundling renames a class that is named like a global.
    if (value.name !== name) Object.defineProperty(value, 'name', { value: name });
    if (value !== exports) runtime.trackChanges(value);
    if (value.prototype) runtime.trackChanges(value.prototype);
  }
  runtime.trackChanges(exports);
  return exports;
}

/** Members that Node's module has and ours lacks. Each says so when it is called. */
export function unsupported(runtime: RealmRuntime, module: string, names: string): Record<string, () => never> {
  const refusing = (name: string) =>
    function (): never {
      throw runtime.refusal(`${name} of the module "${module}" cannot be used here.`);
    };
  return Object.fromEntries(names.split(' ').map((name) => [name, refusing(name)]));
}

/** Members that are taken from another library, which is loaded only if one of them is read. */
export function borrow<Exports extends object>(
  runtime: RealmRuntime,
  exports: Exports,
  library: string,
  names: string[],
): Exports {
  for (const name of names) {
    const get = (): unknown => runtime.library<Record<string, unknown>>(library)[name];
    Object.defineProperty(exports, name, { get, enumerable: true, configurable: true });
  }
  return exports;
}

export const CUSTOM_INSPECT = Symbol.for('nodejs.util.inspect.custom');
