// This file describes the kinds of input that one set of cases has and another lacks.
import type { ObservedCase } from '../model/observation.js';
import { counted, showValue } from '../model/show.js';
import { childrenOf, isKind, isTagged, type Value } from '../model/value.js';
import type { Shape } from './infer/shapes/shape.js';
import { compareLeaves } from './infer/shapes/traits.js';
import type { Recipe } from './recipe.js';
import { isDistinct } from './values.js';

/** An extent sums up the values at one place in the input, such as an argument or the items of an array. */
interface Extent {
  /** Each kind is a phrase, such as "a negative amount". */
  kinds: Set<string>;
  numbers?: MinMax;
  lengths?: MinMax & { unit: string };
}

type MinMax = Record<'least' | 'most', number>;

const KINDS_OF_CHARACTER: [RegExp, string][] = [
  [/\p{Ll}/u, 'a small letter'],
  [/\p{Lu}/u, 'a capital letter'],
  [/\d/, 'a digit'],
  [/ /, 'a space'],
  [/\n/, 'a line break'],
];
/** An object with more fields than this is treated as a map, whose keys are data. */
const MOST_FIELDS = 12;

/** Returns a phrase, such as "a negative amount", for each thing that `cases` have and `known` lack. */
export function waysBeyond(cases: ObservedCase[], known: ObservedCase[], recipe?: Recipe): string[] {
  const [reached, covered] = [extentsOf(cases, recipe), extentsOf(known, recipe)];
  return [...reached].flatMap(([place, { kinds, numbers, lengths }]) => {
    const before = covered.get(place);
    // The known cases never reach this place. The reason, such as an empty array, gets a phrase of its own.
    if (!before) return [];
    const ways = [...kinds].filter((kind) => !before.kinds.has(kind));
    if (numbers && before.numbers) {
      const isNamed = numbers.least <= 0 && before.numbers.least >= 0;
      if (numbers.least < before.numbers.least && !isNamed) ways.push(`${place} as small as ${numbers.least}`);
      if (numbers.most > before.numbers.most) ways.push(`${place} as large as ${numbers.most}`);
    }
    if (lengths && before.lengths) {
      const { least, most, unit } = lengths;
      if (least < before.lengths.least && least > 0) ways.push(`${place} with as few as ${counted(least, unit)}`);
      if (most > before.lengths.most) ways.push(`${place} with as many as ${counted(most, unit)}`);
    }
    return ways;
  });
}

function extentsOf(cases: ObservedCase[], recipe?: Recipe): Map<string, Extent> {
  const extents = new Map<string, Extent>();
  const at = (place: string): Extent => extents.get(place) ?? extents.set(place, { kinds: new Set() }).get(place)!;
  const visit = (value: Value, place: string): void => {
    note(at(place), value, place);
    for (const [part, name] of partsOf(value, place)) visit(part, name);
  };
  const domain = recipe?.kind === 'inferred' ? recipe.domain : undefined;
  const visitArguments = (args: Value[], shape: Shape | undefined, owner = ''): void => {
    const names = shape?.kind === 'coded' && shape.inner.kind === 'tuple' ? shape.inner.names : [];
    const rest = names.at(-1)?.startsWith('...') ? names.length - 1 : Infinity;
    const values = rest < Infinity ? [...args.slice(0, rest), args.slice(rest)] : args;
    const places = values.map((_, index) => (names[index] ?? `argument ${index + 1}`) + owner);
    for (const [index, value] of values.entries()) visit(value, places[index]!);
    if (rest === Infinity)
      at('').kinds.add(`a call${owner.replace(' in ', ' of ')} with ${counted(args.length, 'argument')}`);
    for (const way of comparisonsOf(values, places)) at('').kinds.add(way);
  };
  for (const { input, expected } of cases) {
    const { call, stdin } = input;
    if ('args' in call) visitArguments(call.args, domain?.args);
    if (stdin !== undefined) visit(stdin, 'typed input');
    const outcomes = [expected, ...(expected.moments ?? [])].map(({ outcome }) => outcome.kind);
    at('').kinds.add(
      outcomes.includes('threw') ? 'an input on which the reference throws' : 'an input that is answered',
    );
    if (call.kind !== 'class') continue;
    at('a sequence').lengths = { ...widened(at('a sequence').lengths, call.actions.length), unit: 'call' };
    for (const action of call.actions) {
      if (action.kind === 'get') at('').kinds.add(`a read of ${action.member}`);
      if (action.kind === 'wait') visit(action.ms, 'wait');
      if (action.kind !== 'call') continue;
      const option = domain?.actions?.options.find((each) => each.kind === 'call' && each.method === action.method);
      visitArguments(action.args, option?.kind === 'call' ? option.args : undefined, ` in ${action.method}`);
    }
  }
  return extents;
}

function widened(span: MinMax | undefined, number: number): MinMax {
  return { least: Math.min(span?.least ?? number, number), most: Math.max(span?.most ?? number, number) };
}

function note(extent: Extent, value: Value, place: string): void {
  for (const kind of kindsOf(value, place)) extent.kinds.add(kind);
  if (typeof value === 'number') extent.numbers = widened(extent.numbers, value);
  const length = sizeOf(value);
  if (length === undefined) return;
  extent.lengths = { ...widened(extent.lengths, length), unit: typeof value === 'string' ? 'character' : 'item' };
  if (length === 0) extent.kinds.add(`an empty ${place}`);
}

function sizeOf(value: Value): number | undefined {
  if (typeof value === 'string' || Array.isArray(value)) return value.length;
  if (!isTagged(value)) return undefined;
  return value.kind === 'map' ? value.entries.length : value.kind === 'set' ? value.items.length : undefined;
}

function kindsOf(value: Value, place: string): string[] {
  if (typeof value === 'number') {
    const sign = value === 0 ? 'zero' : value < 0 ? 'negative' : 'positive';
    return [`a ${sign} ${place}`, ...(Number.isInteger(value) ? [] : [`a fractional ${place}`])];
  }
  if (typeof value === 'string') {
    const kindOf = (each: string): string =>
      KINDS_OF_CHARACTER.find(([kind]) => kind.test(each))?.[1] ?? showValue(each);
    return [...new Set(value)].map((character) => `${kindOf(character)} in ${place}`);
  }
  if (Array.isArray(value)) {
    const steps = value.slice(1).map((item, at) => compareLeaves(value[at]!, item));
    const widths = new Set(value.map((row) => (Array.isArray(row) ? row.length : undefined)));
    return [
      ...(isDistinct(value) ? [] : [`repeated items in ${place}`]),
      ...(steps.some((step) => step > 0) ? [`${place} not in rising order`] : []),
      ...(widths.size > 1 ? [`rows of different lengths in ${place}`] : []),
    ];
  }
  const isConstant = !isTagged(value) || ['undefined', 'number', 'expression'].includes(value.kind);
  return isConstant ? [`${showValue(value)} as ${place}`] : [];
}

function partsOf(value: Value, place: string): [Value, string][] {
  if (isKind(value, 'object') && value.fields.length <= MOST_FIELDS)
    return value.fields.map(([name, field]) => [field, `${name} of ${place}`]);
  return childrenOf(value).map((child) => [child, `item of ${place}`]);
}

/** Describes how each pair of numbers compares, and how the lengths of each pair of lists compare. */
function comparisonsOf(values: Value[], places: string[]): string[] {
  return values.flatMap((value, b) =>
    values.slice(0, b).flatMap((other, a) => {
      if (typeof value === 'number' && typeof other === 'number')
        return `${places[a]} ${['less than', 'equal to', 'greater than'][Math.sign(other - value) + 1]} ${places[b]}`;
      if (Array.isArray(value) && Array.isArray(other))
        return `${places[a]} and ${places[b]} of ${value.length === other.length ? 'equal' : 'different'} lengths`;
      const isSought =
        Array.isArray(other) && other.length > 0 && typeof other[0] === typeof value && typeof value !== 'object';
      return isSought ? `${places[b]} ${other.includes(value) ? 'among' : 'not among'} ${places[a]}` : [];
    }),
  );
}
