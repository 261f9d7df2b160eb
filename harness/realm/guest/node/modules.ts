import type { RealmRuntime } from '../runtime.js';

/**
 * Takes the place of a module that is not allowed. Any name can be imported from it, so an import that is never used
 * costs nothing. Calling a part of it, or turning one into text or a number, throws.
 */
export function standIn(refuse: () => never): unknown {
  return new Proxy(function () {}, {
    get(target, key) {
      if (key === '__esModule') return true;
      if (key === 'prototype') return target.prototype;
      if (key === Symbol.toPrimitive || key === Symbol.iterator || key === Symbol.asyncIterator) return refuse;
      // With a `then`, `await import()` would take the module for a promise.
      return key === 'then' || typeof key === 'symbol' ? undefined : standIn(refuse);
    },
    apply: refuse,
    construct: refuse,
  });
}

/** The library that each module is, or the library and its member. */
const LIBRARIES = new Map<string, [library: string, member?: string]>([
  ['assert', ['assert']],
  ['assert/strict', ['assert', 'strict']],
  ['buffer', ['buffer']],
  ['crypto', ['crypto']],
  ['events', ['events']],
  ['fs', ['fs']],
  ['fs/promises', ['fs', 'promises']],
  ['os', ['os']],
  ['path', ['path']],
  ['path/posix', ['path']],
  ['perf_hooks', ['perf-hooks']],
  ['readline', ['readline']],
  ['readline/promises', ['readline', 'promises']],
  ['stream/consumers', ['consumers']],
  ['timers', ['timers']],
  ['timers/promises', ['timers', 'promises']],
  ['url', ['url']],
  ['util', ['util']],
  ['util/types', ['util', 'types']],
  ['prompt-sync', ['prompt-sync']],
  ['readline-sync', ['readline-sync']],
]);

/** The modules that need no library, because `installNode` has made them already. */
export const installedModules = new Map<string, unknown>();

function refusal(runtime: RealmRuntime, specifier: string): Error {
  const allowed = [...LIBRARIES.keys(), ...installedModules.keys()].filter((name) => !name.includes('/')).sort();
  return runtime.refusal(
    `The module "${specifier}" cannot be used here. ` +
      `You can use your own files, what the assignment provides, and these modules: ${allowed.join(', ')}.`,
  );
}

/** What `require(specifier)` gives for a specifier that names no file and none of the assignment's packages. */
export function builtinModule(runtime: RealmRuntime, specifier: string): unknown {
  const name = specifier.replace(/^node:/, '');
  const [library, member] = LIBRARIES.get(name) ?? [];
  if (library !== undefined) {
    const exports = runtime.library<Record<string, unknown>>(library);
    return member === undefined ? exports : exports[member];
  }
  return (
    installedModules.get(name) ??
    standIn(() => {
      throw refusal(runtime, specifier);
    })
  );
}
