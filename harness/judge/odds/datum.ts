import { codeUnitOrder } from '../../model/code-unit-order.js';
import { childrenOf, isKind, itemsOf, membersOf, numberOf, type ObjectValue, type Value } from '../../model/value.js';
import { hashText, mix } from '../hash.js';
import { isOrderFree, isPrivateByName, numbersAgree, typeOf, type ValueRules } from '../value-facts.js';

/** A dense run of numbers is cut into bins this many tolerances wide, so that a shift within one moves little. */
const BIN_WIDTH = 20;

/** A datum is a normalised value: values that count as equal have the same hash. */
export interface Datum {
  value: Value;
  hash: number;
  /** This is set for a finite number, a BigInt and a date. */
  number?: number;
  parts?: Datum[];
  /** The name of each part, for an object. */
  names?: string[];
}

/** This order depends only on the contents, and not on whose sample came first. */
export function compareData(a: Datum, b: Datum): number {
  if (a.number !== undefined || b.number !== undefined) return (a.number ?? Infinity) - (b.number ?? Infinity);
  const [left, right] = [a.value, b.value];
  if (typeof left === 'string' && typeof right === 'string') return codeUnitOrder(left, right);
  return Number(typeof right === 'string') - Number(typeof left === 'string') || a.hash - b.hash;
}

export function listDatum(parts: Datum[], value: Value = parts.map((part) => part.value)): Datum {
  let hash = hashText(typeOf(value));
  for (const part of parts) hash = mix(hash, part.hash);
  return { value, hash, parts };
}

/** Turns each value of both samples into a `Datum`. */
export class Normaliser {
  private readonly leaves = new Map<Value, Datum>();
  private readonly fieldNames = new Set<string>();
  private readonly getterNames = new Set<string>();
  private readonly binOf: (number: number) => number;

  constructor(
    reference: Value[],
    student: Value[],
    private readonly rules: ValueRules,
  ) {
    const numbers = new Set<number>();
    const scan = (value: Value, isReference: boolean): void => {
      if (typeof value === 'number') numbers.add(value);
      if (typeof value !== 'object') return;
      if (isKind(value, 'number') && value.text === '-0') numbers.add(0);
      if (isReference && isKind(value, 'object')) this.noteNames(value);
      for (const child of childrenOf(value)) scan(child, isReference);
    };
    scan(reference, true);
    scan(student, false);
    this.binOf = binNumbers(numbers, rules.tolerance);
  }

  reduce(value: Value, unordered?: ValueRules['unordered']): Datum {
    if (typeof value !== 'object' || value === null) return this.leaf(value);
    const inner = unordered === 'deep' ? unordered : undefined;
    if (isKind(value, 'object')) return this.object(value, inner);
    if (isKind(value, 'map')) {
      const entries = value.entries.map((entry) => listDatum(entry.map((part) => this.reduce(part, inner))));
      return listDatum(entries.sort(compareData), value);
    }
    const parts = itemsOf(value)?.map((item) => this.reduce(item, inner));
    if (parts) return listDatum(isOrderFree(value, { unordered }, true) ? parts.sort(compareData) : parts, value);
    if (numberOf(value) === 0) return this.leaf(0);
    const hash = hashText(isKind(value, 'function') ? value.kind : JSON.stringify(value));
    return { value, hash, number: magnitudeOf(value) };
  }

  private leaf(value: string | number | boolean | null): Datum {
    let datum = this.leaves.get(value);
    if (!datum) {
      const number = typeof value === 'number' ? this.binOf(value) : undefined;
      datum = { value: number ?? value, hash: hashText(`${typeof value} ${number ?? value}`), number };
      this.leaves.set(value, datum);
    }
    return datum;
  }

  private noteNames(object: ObjectValue): void {
    for (const [name] of object.fields) if (!isPrivateByName(object, name)) this.fieldNames.add(name);
    for (const [name] of object.getters ?? []) this.getterNames.add(name);
  }

  private object(object: ObjectValue, unordered: ValueRules['unordered']): Datum {
    const isCompared = (name: string, field: Value): boolean =>
      !isKind(field, 'undefined') &&
      (this.fieldNames.has(name) || (object.className === undefined && !this.getterNames.has(name)));
    const fields = membersOf(object)
      .filter(([name, field]) => isCompared(name, field))
      .sort(([a], [b]) => codeUnitOrder(a, b));
    const names = fields.map(([name]) => name);
    const parts = fields.map(([name, field]) =>
      this.rules.anyValue?.includes(name) ? this.leaf(typeOf(field)) : this.reduce(field, unordered),
    );
    return { value: object, hash: mix(listDatum(parts, object).hash, hashText(names.join())), parts, names };
  }
}

function magnitudeOf(value: Value): number | undefined {
  const number = isKind(value, 'bigint') ? Number(value.text) : isKind(value, 'date') ? value.time : null;
  return number !== null && Number.isFinite(number) ? number : undefined;
}

/** Maps numbers that agree within the tolerance to one of them, so that 0.1 + 0.2 and 0.3 are one outcome. */
function binNumbers(numbers: Set<number>, tolerance: ValueRules['tolerance']): (number: number) => number {
  const sorted = Float64Array.from(numbers).sort();
  const wide = {
    absolute: BIN_WIDTH * (tolerance?.absolute ?? 0),
    relative: BIN_WIDTH * (tolerance?.relative ?? 0),
  };
  const representatives = new Map<number, number>();
  const merge = (bin: Float64Array): void => {
    const plainest = bin.reduce((best, next) => (String(next).length < String(best).length ? next : best));
    for (const number of bin) representatives.set(number, plainest);
  };

  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    while (end < sorted.length && numbersAgree(sorted[end - 1]!, sorted[end]!, tolerance)) end++;
    const isFar = (a: number, b: number): boolean => !!tolerance && !numbersAgree(sorted[a]!, sorted[b]!, wide);
    for (let at = start + 1; at < end; at++) {
      if (!isFar(start, at) || !isFar(at, end - 1)) continue;
      merge(sorted.subarray(start, at));
      start = at;
    }
    if (end - start > 1) merge(sorted.subarray(start, end));
  }
  return (number) => representatives.get(number) ?? number;
}
