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

export type MapValue = Extract<TaggedValue, { kind: 'map' }>;

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Past these a value is not read, and its case is stopped. */
export const VALUE_LIMITS = { depth: 1_100, items: 2_000_000, characters: 20_000_000, iteratorItems: 1_000 } as const;

export const UNDEFINED: Value = { kind: 'undefined' };

export function isTagged(value: Value): value is TaggedValue {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isKind<Kind extends TaggedValue['kind']>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<TaggedValue, { kind: Kind }> {
  return value !== undefined && isTagged(value) && value.kind === kind;
}

export function numberOf(value: Value | undefined): number | undefined {
  if (typeof value === 'number') return value;
  return isKind(value, 'number') ? Number(value.text) + 0 : undefined;
}

/** Returns the items of an array, a set, a typed array or an iterator. */
export function itemsOf(value: Value): Value[] | undefined {
  if (Array.isArray(value)) return value;
  return isTagged(value) && 'items' in value ? value.items : undefined;
}

/** Returns the fields and then the getters, in the same order as `childrenOf`. */
export function membersOf(object: ObjectValue): Field[] {
  return object.getters ? [...object.fields, ...object.getters] : object.fields;
}

export function isUndefined(value: Value): boolean {
  return isKind(value, 'undefined');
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
  if (!isTagged(value)) return Array.isArray(value) ? value : [];
  if (value.kind === 'object') return membersOf(value).map(([, field]) => field);
  return value.kind === 'map' ? value.entries.flat(1) : (itemsOf(value) ?? []);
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
