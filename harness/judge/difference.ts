import { counted, cutText, showMember, showValue } from '../model/show.js';
import { childrenOf, isKind, itemsOf, membersOf, type Value } from '../model/value.js';
import { firstDifferingOffset } from './text.js';
import { typeOf } from './value-facts.js';

/**
 * A step goes one level into both values. Each number indexes `childrenOf`, and is absent if that side lacks the part.
 */
interface PathStep {
  /** `item` is for a collection whose order does not matter. */
  kind: 'index' | 'item' | 'field' | 'key';
  expected?: number;
  got?: number;
}

/** Two values differ either as a whole or at `step`. If both have that part, `inner` says how the parts differ. */
export interface Difference {
  expected: Value;
  got: Value;
  step?: PathStep;
  inner?: Difference;
}

/**
 * A comparison yields each pair of parts that it needs compared, and is sent their difference. It is a generator
 * because values can nest too deeply for recursion.
 */
export type Comparing<ResultForm = Difference | undefined> = Generator<
  [expected: Value, got: Value],
  ResultForm,
  Difference | undefined
>;

type DifferenceSide = 'expected' | 'got';

const brief = (value: Value, focus?: number[]): string => showValue(value, focus, 120);

/** Lists the difference at each level of nesting, from the outside in. */
function levelsOf(difference: Difference): Difference[] {
  const levels = [difference];
  for (let next = difference.inner; next; next = next.inner) levels.push(next);
  return levels;
}

export function innermost(difference: Difference): Difference {
  return levelsOf(difference).at(-1)!;
}

function focusOf(difference: Difference, side: DifferenceSide): number[] {
  return levelsOf(difference).flatMap(({ expected, got, step }) => {
    if (typeof expected === 'string' && typeof got === 'string') return firstDifferingOffset(expected, got);
    return step?.[side] ?? (step?.kind === 'index' ? (step.expected ?? step.got ?? []) : []);
  });
}

/** Shows both values, cut so that the place where they differ stays visible. */
export function showBoth(difference: Difference): Record<DifferenceSide, string> {
  const show = (side: DifferenceSide): string => showValue(difference[side], focusOf(difference, side));
  return { expected: show('expected'), got: show('got') };
}

/** Returns the field name, key or item that a level's step leads to on one side. */
function partAt(level: Difference, side: DifferenceSide): Value {
  const [container, index] = [level[side], level.step?.[side] ?? 0];
  if (isKind(container, 'object')) return membersOf(container)[index]![0];
  return isKind(container, 'map') ? container.entries[index >> 1]![0] : childrenOf(container)[index]!;
}

function pathOf(difference: Difference): string {
  const steps = levelsOf(difference).slice(0, -1);
  const labels = steps.map((level) => {
    if (level.step?.kind === 'field') return showMember(String(partAt(level, 'expected')));
    return level.step?.kind === 'key' ? `.get(${brief(partAt(level, 'expected'))})` : `[${level.step?.expected}]`;
  });
  const path = labels.join('');
  return path.length > 200 ? `${cutText(path, 60)}${path.slice(-120)}` : path;
}

function describeLevel(level: Difference): string {
  const { expected, got, step } = level;
  if (!step) return describeLeaves(level);
  const [wanted, given] = [itemsOf(expected)?.length, itemsOf(got)?.length];
  const lengths = wanted === given ? '' : `expected ${counted(wanted ?? 0, 'item')}, but got ${given}`;
  if (step.kind === 'index') return lengths;
  const side = step.expected === undefined ? 'got' : 'expected';
  const noun = step.kind === 'field' ? 'property' : step.kind;
  const part = `the ${noun} ${brief(partAt(level, side))} is ${side === 'got' ? 'extra' : 'missing'}`;
  return lengths ? `${lengths}; ${part}` : part;
}

function describeLeaves(level: Difference): string {
  const { expected, got } = level;
  const [wanted, given] = [brief(expected, focusOf(level, 'expected')), brief(got, focusOf(level, 'got'))];
  if (typeOf(expected) === typeOf(got)) return `expected ${wanted}, but got ${given}`;
  const typed = (shown: string, value: Value): string =>
    shown === typeOf(value) ? shown : `${typeOf(value)}, ${shown}`;
  return `expected ${typed(wanted, expected)}, but got ${typed(given, got)}`;
}

/** Says where and how the values differ. It returns '' if Expected and Got already make that clear. */
export function describeDifference(difference: Difference): string {
  const [path, level] = [pathOf(difference), innermost(difference)];
  if (path) return `The first difference is at ${path}: ${describeLevel(level)}.`;
  if (level.step) return `${describeLevel(level).replace(/^./, (letter) => letter.toUpperCase())}.`;
  const [wanted, given] = [typeOf(level.expected), typeOf(level.got)];
  return wanted === given ? '' : `It should be ${wanted}, but it is ${given}.`;
}
