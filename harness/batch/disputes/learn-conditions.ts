// Finds a few short conditions that hold for the disputed cases, and for as few others as possible.
import { type Measures, meets, WHOLE_INPUT } from '../../model/dropped-inputs.js';
import { groupBy } from '../../model/group-by.js';
import type { Bounds, DropCondition } from '../../model/spec.js';

export interface Sample {
  measures: Measures;
  /** `unclear`: too few of the students in dispute fail it. `showsBug`: they pass it, and another student fails it. */
  label: 'disputed' | 'passed' | 'unclear' | 'showsBug';
}

interface Scored {
  condition: DropCondition;
  gain: number;
}

/** The conditions with the lowest total cost are chosen. A condition also costs 1 for every two characters. */
const COST = {
  disputedCaseLeft: 12,
  passedCaseDropped: 3,
  unclearCaseDropped: 0.1,
  bugDropped: 36,
  part: 4,
  usesReference: 8,
};
/** One search is run with each of these costs of dropping a passed case. A low cost gives wide conditions. */
const SEARCH_PRICES = [1, 3, 24];
const MOST_CONDITIONS = 5;
const MOST_PARTS = 3;
/** A condition that covers less than this share of the remaining disputed cases is likely an accident. */
const LEAST_COVERAGE = 1 / 4;

const countOf = (samples: Sample[], wanted: Sample['label']): number =>
  samples.filter(({ label }) => label === wanted).length;

function worthOf({ label }: Sample, price: number): number {
  if (label === 'disputed') return COST.disputedCaseLeft;
  return -{ passed: price, unclear: COST.unclearCaseDropped, showsBug: COST.bugDropped }[label];
}

/** The reference may be what is wrong, so a measure of the input is preferred to one of its result. */
function costOfPart(name: string, { is }: Bounds): number {
  const text = typeof is === 'string' ? name + is : name;
  // A remainder is more often one value than a range.
  const isRangeOfRemainders = is === undefined && name.includes('%');
  return (
    COST.part + text.length / 2 + Number(isRangeOfRemainders) + (/(^|\()expected/.test(name) ? COST.usesReference : 0)
  );
}

/** Every bound on one measure, with the worth of the samples within it. A bound lies at the first value that stays. */
function* boundsOn(name: string, samples: Sample[], price: number): Generator<[Bounds, number]> {
  const rows = samples.map((sample) => ({ values: sample.measures.get(name) ?? [], worth: worthOf(sample, price) }));
  const sum = (some: { worth: number }[]): number => some.reduce((total, { worth }) => total + worth, 0);
  for (const sign of [1, -1]) {
    const extremes = rows.flatMap(({ values, worth }) => {
      const numbers = values.filter((value) => typeof value === 'number').map((value) => sign * value);
      return numbers.length > 0 ? { extreme: numbers.reduce((a, b) => Math.min(a, b)), worth } : [];
    });
    let within = 0;
    for (const [extreme, group] of groupBy(
      extremes.sort((a, b) => a.extreme - b.extreme),
      (row) => row.extreme,
    )) {
      yield [sign === 1 ? { below: extreme } : { above: 0 - extreme }, within];
      within += sum(group);
    }
  }
  const each = rows.flatMap(({ values, worth }) => [...new Set(values)].map((value) => ({ value, worth })));
  for (const [is, group] of groupBy(each, ({ value }) => value)) yield [{ is }, sum(group)];
}

/** The best condition that has one part more than `start`. `samples` are those that meet `start`. */
function bestExtension(start: Scored, samples: Sample[], price: number): Scored | undefined {
  const disputed = samples.filter(({ label }) => label === 'disputed');
  const names = new Set(disputed.flatMap(({ measures }) => [...measures.keys()]));
  names.delete(WHOLE_INPUT);
  const spent = Object.entries(start.condition).reduce((total, part) => total + costOfPart(...part), 0);
  let best: Scored | undefined;
  for (const name of names) {
    for (const [bounds, worth] of boundsOn(name, samples, price)) {
      const gain = worth - spent - costOfPart(name, bounds);
      if (gain <= (best ?? start).gain) continue;
      const condition = { ...start.condition, [name]: { ...start.condition[name], ...bounds } };
      best = { condition, gain };
    }
  }
  return best;
}

function bestCondition(samples: Sample[], price: number): DropCondition | undefined {
  let best: Scored = { condition: {}, gain: 0 };
  let within = samples;
  for (let parts = 0; parts < MOST_PARTS; parts++) {
    const next = bestExtension(best, within, price);
    if (!next) break;
    best = next;
    within = samples.filter(({ measures }) => meets(measures, next.condition));
  }
  const purity = (some: Sample[]): number => countOf(some, 'disputed') / (some.length - countOf(some, 'unclear'));
  // The cases within it must be disputed clearly more often than the cases at large.
  const isTelling = purity(within) >= purity(samples) + (1 - purity(samples)) / 4;
  const isWide = countOf(within, 'disputed') >= LEAST_COVERAGE * countOf(samples, 'disputed');
  return best.gain > 0 && isTelling && isWide ? best.condition : undefined;
}

function search(samples: Sample[], price: number): { conditions: DropCondition[]; gain: number } {
  const conditions: DropCondition[] = [];
  let [left, gain] = [samples, 0];
  while (conditions.length < MOST_CONDITIONS) {
    const condition = bestCondition(left, price);
    if (!condition) break;
    conditions.push(condition);
    for (const part of Object.entries(condition)) gain -= costOfPart(...part);
    for (const sample of left) if (meets(sample.measures, condition)) gain += worthOf(sample, COST.passedCaseDropped);
    left = left.filter(({ measures }) => !meets(measures, condition));
  }
  return { conditions, gain };
}

/** The conditions may leave some of the disputed cases uncovered, or all of them. */
export function learnConditions(samples: Sample[]): DropCondition[] {
  return SEARCH_PRICES.map((price) => search(samples, price)).sort((a, b) => b.gain - a.gain)[0]!.conditions;
}
