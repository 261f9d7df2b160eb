// Node runs a file's top level once. Here it runs again for each case, and finds what it defined the last time.
import { apply, create, getOwnPropertyDescriptor, isObject, mapList, ownKeys } from '../primordials.js';
import { isTracked } from '../taint.js';

/** The descriptor with `configurable` set, unless the property is there already and is not configurable. */
function configurable(target: object, key: unknown, descriptor: unknown): unknown {
  const isFixed = getOwnPropertyDescriptor(target, key as PropertyKey)?.configurable === false;
  if (isFixed || !isObject(descriptor)) return descriptor;
  return create(descriptor, { configurable: { __proto__: null, value: true } as PropertyDescriptor });
}

function eachConfigurable(target: object, descriptors: unknown): unknown {
  if (!isObject(descriptors)) return descriptors;
  const changed = create(null) as Record<PropertyKey, unknown>;
  mapList(ownKeys(descriptors), (key) => {
    if (getOwnPropertyDescriptor(descriptors, key)?.enumerable)
      changed[key] = configurable(target, key, descriptors[key as keyof object]);
  });
  return changed;
}

/** Keeps a property configurable if a top level defines it on an object that all cases share, such as a prototype. */
export function allowRedefining(isAtTopLevel: () => boolean): void {
  const intercept = (holder: object, name: string, change: (target: object, args: unknown[]) => unknown[]): void => {
    const original = Reflect.get(holder, name) as (...args: unknown[]) => unknown;
    const handler: ProxyHandler<typeof original> = {
      apply: (_, self, args: [object]) =>
        apply(original, self, isTracked(args[0]) && isAtTopLevel() ? change(args[0], args) : args),
    };
    Reflect.set(holder, name, new Proxy(original, Object.assign(create(null) as object, handler)));
  };
  for (const holder of [Object, Reflect])
    intercept(holder, 'defineProperty', (target, args) => [target, args[1], configurable(target, args[1], args[2])]);
  intercept(Object, 'defineProperties', (target, args) => [target, eachConfigurable(target, args[1])]);
}
