import { codeUnitOrder } from '../../model/code-unit-order.js';
import { counted } from '../../model/show.js';
import type { Mismatch } from '../case-run.js';
import type { Distribution, FeatureEvent } from './events.js';
import { ENDING } from './sample.js';

const MOST_LINES = 12;

function percent(hits: number, runs: number): string {
  if (hits === 0 || hits === runs) return hits === 0 ? '0%' : '100%';
  const share = (100 * hits) / runs;
  return `${share.toFixed(share < 1 || share > 99 ? 2 : 1)}%`;
}

function labelOf({ feature }: Distribution, { kind, measurement, row }: FeatureEvent): string {
  if (feature.label) return feature.name === ENDING ? feature.label(row).replace(/^'|'$/g, '"') : feature.label(row);
  if (kind === 'is') return String(measurement);
  return `${kind} ${Number.isInteger(measurement) ? measurement : Number(measurement.toPrecision(6))}`;
}

/** Every value where there are few, and else the event against all the rest. */
function linesOf(distribution: Distribution, event: FeatureEvent): { label: string; hits: FeatureEvent['hits'] }[] {
  const { feature, values, runs } = distribution;
  if (values.length > MOST_LINES) {
    const rest: FeatureEvent['hits'] = [runs[0] - event.hits[0], runs[1] - event.hits[1]];
    return [
      { label: labelOf(distribution, event), hits: event.hits },
      { label: 'anything else', hits: rest },
    ];
  }
  const lines = values.map((value) => ({ ...value, label: labelOf(distribution, value) }));
  return lines.sort((a, b) => (feature.label ? codeUnitOrder(a.label, b.label) : a.measurement - b.measurement));
}

/** Both sets of odds, and the difference between them in a sentence. */
export function describeOdds(
  distribution: Distribution,
  event: FeatureEvent,
): Pick<Mismatch, 'expected' | 'got' | 'message' | 'hint'> {
  const { feature, runs } = distribution;
  const lines = linesOf(distribution, event);
  const table = (side: 0 | 1): string =>
    [`${feature.name} is`, ...lines.map(({ label, hits }) => `${label}: ${percent(hits[side], runs[side])}`)].join(
      '\n',
    );
  const [wanted, given] = [percent(event.hits[0], runs[0]), percent(event.hits[1], runs[1])];
  const finding = `${feature.name} was ${labelOf(distribution, event)} in ${given} of ${counted(runs[1], 'run')}`;
  const target = event.hits[0] === 0 || event.hits[0] === runs[0] ? wanted : `about ${wanted}`;
  const message = `Your code does not have the right odds: ${finding}, and that should be ${target}.`;
  return { expected: table(0), got: table(1), message, hint: hintFor(distribution, event) };
}

/** An end of a range of whole numbers that only one side reaches. */
function hintFor({ feature, values }: Distribution, event: FeatureEvent): string | undefined {
  if (!feature.isResult || !values.every(({ measurement }) => Number.isInteger(measurement))) return undefined;
  const isEnd = [-1, 1].some((way) => values.every((value) => way * (value.measurement - event.measurement) >= 0));
  if (!isEnd || !event.hits.includes(0)) return undefined;
  return 'Check both ends of the range. Math.floor(Math.random() * n) gives 0 to n - 1.';
}
