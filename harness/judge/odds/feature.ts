import { showValue } from '../../model/show.js';
import type { Datum } from './datum.js';
import type { SampleColumn } from './sample.js';

/** One measurement of a run, whose odds are compared. */
export interface Feature {
  name: string;
  /** The measurement of one row, or undefined where the row has none. */
  measure(row: number): number | undefined;
  /** A row's measurement in words. Absent for a quantity, whose ranges are compared as well as its single values. */
  label?(row: number): string;
  /** Set where the quantity is a number of the result itself, and not one worked out from it. */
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

/** A feature with a few answers, each given as its own label. */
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
