/** A JavaScript value as plain JSON. What JSON cannot say is an object tagged with a `kind`. */
export type Value = null | boolean | number | string | Value[] | TaggedValue;

export type Field = [name: string, value: Value];

export type TaggedValue =
  | { kind: 'undefined' }
  | { kind: 'number'; text: 'NaN' | 'Infinity' | '-Infinity' | '-0' }
  | { kind: 'bigint'; text: string }
  | { kind: 'symbol'; description: string }
  | { kind: 'function'; name: string }
  | ObjectValue
  | { kind: 'map'; entries: [key: Value, value: Value][] }
  | { kind: 'set'; items: Value[] }
  /** `time` is null for an invalid date. */
  | { kind: 'date'; time: number | null }
  | { kind: 'regexp'; source: string; flags: string }
  /** `type` is `Uint8Array`, `ArrayBuffer` and so on. */
  | { kind: 'typed-array'; type: string; items: Value[] }
  | { kind: 'error'; name: string; message: string }
  /** The first items of an iterator or generator, and whether it has more. */
  | { kind: 'iterator'; items: Value[]; more: boolean }
  /** A reference to an enclosing container: `up` is 1 for the one that holds it directly. */
  | { kind: 'cycle'; up: number }
  /** Something with no contents to read, such as a `WeakMap`. */
  | { kind: 'opaque'; type: string }
  /** In inputs only: a `$ts` expression, evaluated afresh for each case. */
  | { kind: 'expression'; code: string };

export interface ObjectValue {
  kind: 'object';
  /** Own enumerable properties, less those declared `private` or `protected`. */
  fields: Field[];
  /** Set for an instance of a class. */
  className?: string;
  /** What the class's public getters gave. */
  getters?: Field[];
  hasPrivateState?: true;
}

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Past these a value is not read, and its case is stopped. */
export const VALUE_LIMITS = { depth: 1_100, items: 2_000_000, characters: 20_000_000, iteratorItems: 1_000 } as const;

export const UNDEFINED: Value = { kind: 'undefined' };

export function isTagged(value: Value): value is TaggedValue {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value as a spec writes it, where `{"$ts": code}` is an expression. */
export function valueFromJson(json: Json): Value {
  if (Object.is(json, -0)) return { kind: 'number', text: '-0' };
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(valueFromJson);
  if (typeof json.$ts === 'string') return { kind: 'expression', code: json.$ts };
  return { kind: 'object', fields: Object.entries(json).map(([name, field]) => [name, valueFromJson(field)]) };
}

/** The values directly inside a value. */
export function childrenOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (!isTagged(value)) return [];
  if (value.kind === 'object') return [...value.fields, ...(value.getters ?? [])].map(([, field]) => field);
  if (value.kind === 'map') return value.entries.flat(1);
  return 'items' in value ? value.items : [];
}

/** Every tagged value in a value, itself included. */
export function taggedWithin(value: Value): TaggedValue[] {
  const found: TaggedValue[] = [];
  const visit = (next: Value): void => {
    if (isTagged(next)) found.push(next);
    childrenOf(next).forEach(visit);
  };
  visit(value);
  return found;
}
