// What a suite's `import` gives, where that is not an ordinary module.
import type { ThrownError } from '../../model/observation.js';
import type { Facade } from '../../model/program.js';
import { isTestFile } from '../../model/submission.js';
import { config, moduleAt } from './config.js';
import { instantiate, isInstantiated, lookUp, type SuiteLinks } from './modules.js';
import { builtinModule } from './node/modules.js';
import {
  apply,
  type Callable,
  construct,
  create,
  defineProperty,
  getOwnPropertyDescriptor,
  hasOwn,
  isObject,
  keys,
} from './primordials.js';
import type { RealmRuntime } from './runtime.js';
import { isClass } from './source-text.js';
import type { Framework } from './suites/tree.js';

/**
 * When a suite replaces an export, as `vi.spyOn` does, the solution's other files must see the replacement too.
 * Makes the solution's modules export what `read` gives, wherever they export `original`. A student may export a
 * function from any file and under any name, so an object is found by its identity. Gives the way to undo it.
 */
function redirectExport(name: string, original: unknown, read: () => unknown): () => void {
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
  return [...config.ids.keys()].flatMap((path) => {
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

const RealProxy = Proxy;
const { defineProperty: tryToDefine } = Reflect;

/** Wraps a function so that every version of it looks the same. A suite can then tell a bug only by its behaviour. */
function masked(value: unknown, name: string): unknown {
  if (typeof value !== 'function' || isClass(value)) return value;
  const prototype = value.prototype as object | undefined;
  const mask = function (this: unknown, ...args: unknown[]): unknown {
    return new.target && prototype ? construct(value, args, new.target) : apply(value as Callable, this, args);
  };
  if (prototype && hasOwn(prototype, 'constructor'))
    mask.prototype = defineProperty(prototype, 'constructor', { value: mask });
  return defineProperty(Object.assign(mask, value), 'name', { value: name });
}

export class SuiteImports implements SuiteLinks {
  readonly scope: object;
  /** The names that the suite has asked for and the solution lacks, and the last of them in this hook or test. */
  private readonly lacking = new Set<string>();
  private missing?: string;
  private readonly facades = new Map<string, unknown>();

  constructor(
    private readonly runtime: RealmRuntime,
    private readonly framework: Framework,
    names: string[],
  ) {
    const globals = names.filter((name) => !(name in globalThis) && !(name in framework.api));
    const getters = Object.getOwnPropertyDescriptors(this.facadeOf(globals.map((name) => [name, name])));
    this.scope = Object.assign(create(null, getters) as object, framework.api);
  }

  startPart(): void {
    this.missing = undefined;
  }

  /** The lacking name that explains an error. `require` takes its names at the top, long before a test calls one. */
  missingBehind({ origin, message, place }: ThrownError): string | undefined {
    const [, called = ''] = /^([\w$]+) is not a (function|constructor)$/.exec(message) ?? [];
    const isInSuite = origin === 'engine' && (place === undefined || isTestFile(place.file));
    return this.missing ?? (isInSuite && this.lacking.has(called) ? called : undefined);
  }

  private facadeOf(facade: Facade): object {
    const exports = create(null) as Record<string, unknown>;
    const originals = new Map<unknown, { get(): unknown; redirect(isReplaced: boolean): void }>();
    const proxy = new RealProxy(exports, {
      defineProperty(_, key, descriptor) {
        const original = originals.get(key);
        original?.redirect(descriptor.get !== original.get);
        return tryToDefine(exports, key, descriptor);
      },
    });
    for (const [exported, name] of facade) {
      let mask: unknown;
      let replaced: { value: unknown; undo(): void } | undefined;
      const get = (): unknown => {
        const found = replaced ?? lookUp(name);
        if (!found) this.lacking.add((this.missing = exported || 'module.exports'));
        return config.masksSolution && typeof found?.value === 'function'
          ? (mask ??= masked(found.value, exported))
          : found?.value;
      };
      const redirect = (isReplaced: boolean): void => {
        replaced?.undo();
        replaced = undefined;
        const found = isReplaced ? lookUp(name) : undefined;
        if (found) replaced = { ...found, undo: redirectExport(exported, found.value, () => exports[exported]) };
      };
      const set = function (this: object, value: unknown): void {
        defineProperty(this, exported, { value, writable: true });
      };
      defineProperty(exports, exported, { get, set, enumerable: true, configurable: true });
      originals.set(exported, { get, redirect });
    }
    return proxy;
  }

  resolve(specifier: string, facade: Facade | undefined): unknown {
    if (['vitest', '@jest/globals', 'expect-type'].includes(specifier)) return this.framework.api;
    if (/^(node:)?assert(\/strict)?$/.test(specifier))
      return this.framework.counted(builtinModule(this.runtime, specifier));
    if (!facade) return undefined;
    const key = JSON.stringify(facade);
    if (!this.facades.has(key)) {
      const exports = this.facadeOf(facade) as Record<string, unknown>;
      const isObjectOfDefaults = !('default' in exports) && !('' in exports);
      if (isObjectOfDefaults) defineProperty(exports, 'default', { value: exports });
      this.facades.set(key, exports[''] ?? defineProperty(exports, '__esModule', { value: true }));
    }
    return this.facades.get(key);
  }
}
