// A suite's verdicts are worked out in the realm, with its built-ins. So while one runs, they cannot be replaced.
import { defineProperty, getOwnPropertyDescriptor, hasOwn, ownKeys, uncurry } from './primordials.js';
import { builtIns } from './taint.js';

/** What suites and fake timers often replace, and what no matcher uses. */
const ALWAYS_WRITABLE = ['Date', 'Intl', 'random', 'now', 'stackTraceLimit'];

const guards = new WeakSet<object>();
const isGuard = uncurry(WeakSet.prototype.has).bind(undefined, guards);

/** A read-only member of a prototype would also stop objects from having their own of that name. A setter does not. */
function guard(prototype: object, key: PropertyKey, value: unknown): void {
  const get = (): unknown => value;
  guards.add(get);
  defineProperty(prototype, key, {
    configurable: false,
    get,
    set(this: object, own: unknown) {
      if (this !== prototype)
        defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    },
  });
}

/** Libraries take built-in methods from their descriptors, so those must still show a value. */
function hideGuards(): void {
  for (const holder of [Object, Reflect]) {
    const describe = holder.getOwnPropertyDescriptor as (
      target: object,
      key: PropertyKey,
    ) => PropertyDescriptor | undefined;
    holder.getOwnPropertyDescriptor = (target: object, key: PropertyKey) => {
      const found = describe(target, key);
      return found?.get && isGuard(found.get)
        ? { value: found.get(), writable: true, enumerable: false, configurable: true }
        : found;
    };
  }
}

export function protectBuiltIns(patches: string[]): void {
  hideGuards();
  const open = new Set<PropertyKey>([...ALWAYS_WRITABLE, ...patches]);
  for (const holder of builtIns) {
    const isPrototype = hasOwn(holder, 'constructor');
    for (const key of ownKeys(holder)) {
      const { configurable, writable, value } = getOwnPropertyDescriptor(holder, key) as PropertyDescriptor;
      const isNodeGlobal = holder === globalThis && (writable === undefined || /^(set|clear|queue)/.test(String(key)));
      if (!configurable || open.has(key) || isNodeGlobal) continue;
      if (isPrototype && writable) guard(holder, key, value);
      else
        defineProperty(
          holder,
          key,
          writable === undefined ? { configurable: false } : { configurable: false, writable: false },
        );
    }
  }
  // Whatever is added to these two shows up on the matchers' own objects.
  if (!open.has('Object.prototype')) Object.preventExtensions(Object.prototype);
  if (!open.has('Function.prototype')) Object.preventExtensions(Function.prototype);
}

/** With its own stack trace hook, a student's suite could see the reference's frames, and tell which version is running. */
export function protectStackTraces(): void {
  defineProperty(Error, 'prepareStackTrace', { configurable: false, writable: false });
  defineProperty(globalThis, 'Error', { configurable: false, writable: false });
}
