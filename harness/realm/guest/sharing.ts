// Finds the arrays and objects that a result shares with the arguments or with itself, for `compare.fresh`.
import type { SharedPart } from '../../model/observation.js';
import { append, getOwnPropertyDescriptor, getPrototypeOf, isArray, keys, mapList } from './primordials.js';
import { privateMembersOf } from './config.js';

type PathAndValue = [path: string, value: unknown];

/** The values directly inside an object. Private members are left out, since they differ between right answers. */
function partsOf(path: string, value: object): PathAndValue[] {
  if (isArray(value)) return mapList(value, (item) => [`${path}[i]`, item]);
  if (value instanceof Set) return mapList([...value], (item) => [`${path}[i]`, item]);
  if (value instanceof Map) return mapList([...value.keys(), ...value.values()], (item) => [`${path}[i]`, item]);
  if (ArrayBuffer.isView(value)) return [[`${path}.buffer`, value.buffer]];
  const prototype = getPrototypeOf(value);
  const isInstance = prototype !== null && prototype !== Object.prototype;
  const hidden = isInstance ? privateMembersOf(prototype.constructor?.name) : [];
  const parts: PathAndValue[] = [];
  mapList(keys(value), (name) => {
    if (!isInstance || !(name.startsWith('_') || hidden.includes(name)))
      append(parts, [`${path}.${name}`, getOwnPropertyDescriptor(value, name)?.value]);
  });
  return parts;
}

/** Every array and object within a value, with the paths that lead to it. */
export function objectsWithin(root: unknown): Map<object, string[]> {
  const found = new Map<object, string[]>();
  const waiting: PathAndValue[] = [['', root]];
  for (let index = 0; index < waiting.length; index++) {
    const [path, value] = waiting[index] as PathAndValue;
    if (typeof value !== 'object' || value === null) continue;
    const paths = found.get(value);
    if (paths) append(paths, path);
    else {
      found.set(value, [path]);
      mapList(partsOf(path, value), (part) => append(waiting, part));
    }
  }
  return found;
}

/** `given` holds the arrays and objects of the arguments. */
export function sharedParts(result: unknown, given: Map<object, unknown>[]): SharedPart[] | undefined {
  const parts = new Map<string, SharedPart>();
  objectsWithin(result).forEach((paths, value) => {
    const note = (holder: SharedPart['with']): unknown =>
      mapList(paths, (path) => parts.set(holder + path, { path, with: holder, isArray: isArray(value) }));
    if (given.some((objects) => objects.has(value))) note('argument');
    else if (paths.length > 1) note('result');
  });
  return parts.size > 0 ? [...parts.values()] : undefined;
}
