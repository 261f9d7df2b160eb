import type { Feature } from './features.js';
import type { Counts } from './sample.js';

/** An event is that a feature takes one value in a run, or lies in a range. */
export interface FeatureEvent {
  kind: 'is' | 'at most' | 'at least';
  measurement: number;
  /** A row that has this measurement. */
  row: number;
  hits: Counts;
}

/** A distribution says how often one feature took each value in both samples. */
export interface Distribution {
  feature: Feature;
  runs: Counts;
  /** There is one event for each value that the feature took. */
  values: FeatureEvent[];
}

/** Even 20 hits against none happens by chance more than once in a million, so rarer events are not tested. */
const FEWEST_HITS = 21;
const RANGES = 20;

export function distributionOf(feature: Feature, counts: Counts[]): Distribution {
  const values = new Map<number, FeatureEvent>();
  const runs: Counts = [0, 0];
  for (let row = 0; row < counts.length; row++) {
    const measurement = feature.measure(row);
    if (measurement === undefined || Number.isNaN(measurement)) continue;
    let event = values.get(measurement);
    if (!event) values.set(measurement, (event = { kind: 'is', measurement, row, hits: [0, 0] }));
    add(event.hits, counts[row]!);
    add(runs, counts[row]!);
  }
  return { feature, runs, values: [...values.values()] };
}

function add(total: Counts, more: Counts): void {
  total[0] += more[0];
  total[1] += more[1];
}

const pooled = (counts: Counts): number => counts[0] + counts[1];

/** Returns ranges from one end to the middle. The first are narrow, to detect a tail that one side lacks. */
function ranges(kind: FeatureEvent['kind'], values: FeatureEvent[], all: number): FeatureEvent[] {
  const events: FeatureEvent[] = [];
  const hits: Counts = [0, 0];
  let next = 2 * FEWEST_HITS;
  for (const value of values) {
    if (pooled(hits) >= all / 2) break;
    add(hits, value.hits);
    if (pooled(hits) < next || value === values[0]) continue;
    events.push({ ...value, kind, hits: [...hits] });
    next = pooled(hits) + Math.min(pooled(hits), all / RANGES);
  }
  return events;
}

function eventsOf({ feature, runs, values }: Distribution): FeatureEvent[] {
  const common = values.filter(({ hits }) => pooled(hits) >= FEWEST_HITS);
  if (feature.label) return common;
  const rising = values.toSorted((a, b) => a.measurement - b.measurement);
  return [...common, ...ranges('at most', rising, pooled(runs)), ...ranges('at least', rising.reverse(), pooled(runs))];
}

/** Returns the event with the lowest p-value, with a Bonferroni correction for the number of events. */
export function mostSignificantEvent(distribution: Distribution): { event: FeatureEvent; pValue: number } | undefined {
  const events = eventsOf(distribution);
  let best: { event: FeatureEvent; pValue: number } | undefined;
  for (const event of events) {
    const pValue = fisherTest(event.hits, distribution.runs) * events.length;
    if (!best || pValue < best.pValue) best = { event, pValue };
  }
  return best;
}

const logFactorials = [0];

function logFactorial(n: number): number {
  for (let next = logFactorials.length; next <= n; next++)
    logFactorials.push(logFactorials[next - 1]! + Math.log(next));
  return logFactorials[n]!;
}

function logChoose(n: number, k: number): number {
  return logFactorial(n) - logFactorial(k) - logFactorial(n - k);
}

/**
 * Fisher's exact test: twice the chance that the `hits` would be shared at least this unevenly, were they dealt at
 * random among all `runs`.
 */
export function fisherTest(hits: Counts, runs: Counts): number {
  const more = hits[0] * runs[1] >= hits[1] * runs[0] ? 0 : 1;
  const [own, other] = [runs[more], runs[1 - more]!];
  const all = hits[0] + hits[1];
  let term = Math.exp(logChoose(own, hits[more]) + logChoose(other, all - hits[more]) - logChoose(own + other, all));
  let tail = 0;
  for (let k = hits[more]; term > tail * Number.EPSILON; k++) {
    tail += term;
    term *= ((own - k) * (all - k)) / ((k + 1) * (other - all + k + 1));
  }
  return Math.min(1, 2 * tail);
}
