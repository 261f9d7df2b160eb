import { showValue } from '../../model/show.js';
import type { Datum } from './datum.js';
import type { SampleColumn } from './sample.js';

/** A feature is one measurement of a run. Its odds are compared between the two samples. */
export interface Feature {
  name: string;
  /** Measures one row. Returns undefined if the row has no such measurement. */
  measure(row: number): number | undefined;
  /** Describes a row's measurement. A quantity has no label, and its ranges are compared as well as its values. */
  label?(row: number): string;
  /** This is set if the quantity is a number in the result itself, and not one computed from it. */
  isResult?: true;
}

export const brief = (datum: Datum): string => showValue(datum.value, [], 120);

export function wholeValue({ name, data }: SampleColumn): Feature {
  return { name, measure: (row) => data[row]?.hash, label: (row) => brief(data[row]!) };
}

export function quantity<Item>(
  name: string,
  items: (Item | undefined)[],
  measure: (item: Item) => number | undefined,
): Feature {
  return { name, measure: (row) => (items[row] === undefined ? undefined : measure(items[row])) };
}

/** Makes a feature with a few possible answers, each of which is its own label. */
export function choice<Item>(
  name: string,
  items: (Item | undefined)[],
  answer: (item: Item) => string | undefined,
): Feature {
  const labelOf = (row: number): string | undefined => (items[row] === undefined ? undefined : answer(items[row]));
  const codes = new Map<string, number>();
  const measure = (row: number): number | undefined => {
    const label = labelOf(row);
    if (label === undefined) return undefined;
    if (!codes.has(label)) codes.set(label, codes.size);
    return codes.get(label);
  };
  return { name, measure, label: (row) => labelOf(row)! };
}
