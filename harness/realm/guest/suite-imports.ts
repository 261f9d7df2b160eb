// What a suite's `import` gives, where that is not an ordinary module.
import type { ThrownError } from '../../model/observation.js';
import { isTestFile } from '../../model/submission.js';
import type { Facade } from '../../model/program.js';
import { redirectExport } from './module-spies.js';
import { lookUp, type SuiteLinks } from './modules.js';
import { builtinModule } from './node/modules.js';
import { apply, construct, create, defineProperty, hasOwn } from './primordials.js';
import { isClass } from './source-text.js';
import { stage } from './stage.js';
import type { Framework } from './suites/tree.js';
import type { World } from './world.js';

const RealProxy = Proxy;
const { defineProperty: tryToDefine } = Reflect;

type Callable = (...args: unknown[]) => unknown;

/** The same outside for every version of a function, so that only what it does tells a bug from the reference. */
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
    private readonly world: World,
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
    const watched = new RealProxy(exports, {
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
        return stage.masksSolution && typeof found?.value === 'function'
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
    return watched;
  }

  resolve(specifier: string, facade: Facade | undefined): unknown {
    if (specifier === 'vitest' || specifier === '@jest/globals') return this.framework.api;
    if (/^(node:)?assert(\/strict)?$/.test(specifier))
      return this.framework.counted(builtinModule(this.world, specifier));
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
