// The kinds of input that a question's `drop` keeps out of its random tests. docs/guides/disputes.md lists them.
import type { Action, Case } from './case.js';
import type { ObservedCase, Outcome } from './observation.js';
import { showArguments, showValue } from './show.js';
import type { Bounds, DropCondition, Scalar } from './spec.js';
import { isKind, isTagged, itemsOf, type Value } from './value.js';

/** What can be said of one case, by name. A name with `[*]` in it has one value for each item. */
export type Measures = Map<string, Scalar[]>;

/** The measure that is the whole input as text. It names an input of which nothing more general can be said. */
export const WHOLE_INPUT = 'input';

const WHOLE = Number.MAX_SAFE_INTEGER;
const DEEPEST = 3;
/** The first items of a list are also measured by their index. */
const INDEXED_ITEMS = 3;
const MODULI = [2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 60, 100, 400];

const TEXT_MEASURES: Record<string, RegExp> = {
  upperCase: /\p{Lu}/gu,
  lowerCase: /\p{Ll}/gu,
  letters: /\p{L}/gu,
  digits: /\d/g,
  spaces: /\s/g,
  extraSpaces: /^ | $| {2}/gm,
  punctuation: /[\p{P}\p{S}]/gu,
  nonAscii: /\P{ASCII}/gu,
  words: /\S+/g,
};

const isNumber = (value: unknown): value is number => typeof value === 'number';
const copiesOf = (item: Value | undefined, items: Value[]): number => {
  const key = JSON.stringify(item);
  return items.filter((other) => JSON.stringify(other) === key).length;
};

/** The items of a list, the characters of a text, or the entries of a Map. */
function partsOf(value: Value): Value[] | undefined {
  if (typeof value === 'string') return [...value];
  return isKind(value, 'map') ? value.entries : itemsOf(value);
}

class Measurer {
  readonly measures: Measures = new Map();

  add(name: string, value: Scalar): void {
    if (!this.measures.get(name)?.push(value)) this.measures.set(name, [value]);
  }

  value(path: string, value: Value, depth = 0): void {
    const items = partsOf(value);
    if (!Array.isArray(value) && !isTagged(value)) this.add(path, value);
    else if (isKind(value, 'object')) {
      this.add(`length(${path})`, value.fields.length);
      if (depth < DEEPEST) for (const [name, field] of value.fields) this.value(`${path}.${name}`, field, depth + 1);
    } else if (!items) this.add(path, showValue(value));
    if (isNumber(value)) this.number(path, value, depth);
    if (typeof value === 'string') this.text(path, value, depth);
    if (items) this.list(path, items);
    if (!items || depth >= DEEPEST) return;
    for (const [at, item] of items.slice(0, depth <= 1 ? INDEXED_ITEMS : 0).entries()) {
      if (typeof item !== 'object') this.add(`${path}[${at}]`, item);
    }
    for (const item of items) {
      if (typeof value === 'string') this.add(`${path}[*]`, item as string);
      else this.value(`${path}[*]`, item, depth + 1);
    }
  }

  /** Each argument, and how each stands to each other. */
  arguments(name: string, args: Value[]): void {
    const named = args.map((value, at) => ({ value, path: `${name}[${at}]`, items: partsOf(value) }));
    const sizeOf = ({ value, path, items }: (typeof named)[number]): [string, unknown] =>
      items ? [`length(${path})`, items.length] : [path, value];
    this.add(`length(${name})`, args.length);
    for (const { path, value } of named) this.value(path, value);
    for (const a of named) {
      for (const b of named.filter((other) => other !== a)) {
        const [[nameA, sizeA], [nameB, sizeB]] = [sizeOf(a), sizeOf(b)];
        if (isNumber(sizeA) && isNumber(sizeB)) this.add(`${nameA} - ${nameB}`, sizeA - sizeB);
        if (b.items) this.add(`count(${a.path} in ${b.path})`, copiesOf(a.value, b.items));
      }
    }
  }

  outcome(path: string, outcome: Outcome): void {
    this.add(`throws(${path})`, outcome.kind === 'threw');
    if (outcome.kind === 'returned') this.value(path, outcome.value, DEEPEST);
  }

  private number(path: string, value: number, depth: number): void {
    this.add(`abs(${path})`, Math.abs(value));
    this.add(`fraction(${path})`, Math.abs(value % 1));
    if (depth === 0 && Number.isInteger(value)) for (const by of MODULI) this.add(`${path} % ${by}`, value % by);
  }

  private text(path: string, text: string, depth: number): void {
    for (const [name, pattern] of Object.entries(TEXT_MEASURES))
      this.add(`${name}(${path})`, text.match(pattern)?.length ?? 0);
    if (depth > 0) return;
    if (text.includes('\n')) this.value(`lines(${path})`, text.replace(/\n$/, '').split('\n'), 1);
    const numbers = (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number).filter(Number.isFinite);
    if (numbers.length > 0) this.value(`numbers(${path})`, numbers, 1);
  }

  private list(path: string, items: Value[]): void {
    this.add(`length(${path})`, items.length);
    this.add(`length(${path}) % 2`, items.length % 2);
    this.add(`repeats(${path})`, items.length - new Set(items.map((item) => JSON.stringify(item))).size);
    if (items.length === 0) return;
    const lengths = items.map((item) => partsOf(item)?.length);
    if (lengths.every(isNumber)) this.add(`ragged(${path})`, new Set(lengths).size > 1);
    const isSquare = lengths.every((length) => length === items.length);
    if (items.every(Array.isArray)) this.add(`square(${path})`, isSquare);
    const sizes = items.every(isNumber) ? items : lengths;
    if (!sizes.every(isNumber)) return;
    const smallest = sizes.reduce((a, b) => Math.min(a, b));
    const largest = sizes.reduce((a, b) => Math.max(a, b));
    this.add(`smallest(${path})`, smallest);
    this.add(`largest(${path})`, largest);
    this.add(`tiesForSmallest(${path})`, copiesOf(smallest, sizes) - 1);
    this.add(`tiesForLargest(${path})`, copiesOf(largest, sizes) - 1);
    const isSorted = sizes.every((size, at) => size >= (sizes[at - 1] ?? size));
    this.add(`sorted(${path})`, isSorted);
  }
}

function actionText(action: Action): string {
  if (action.kind === 'call') return `${action.method}(${showArguments(action.args, WHOLE)})`;
  return action.kind === 'get' ? action.member : `wait ${action.ms}`;
}

export function inputText({ call, stdin, files }: Case): string {
  return [
    'args' in call && `(${showArguments(call.args, WHOLE)})`,
    ...(call.kind === 'class' ? call.actions.map(actionText) : []),
    call.kind === 'code' && call.code,
    stdin,
    files && JSON.stringify(files),
  ]
    .filter(Boolean)
    .join('; ');
}

export function measuresOf({ input, expected }: ObservedCase): Measures {
  const { call, stdin, files = {} } = input;
  const measurer = new Measurer();
  if ('args' in call) measurer.arguments(call.kind === 'class' ? 'new' : 'args', call.args);
  if (call.kind === 'code') measurer.value('code', call.code);
  if (stdin !== undefined) measurer.value('stdin', stdin);
  for (const [name, text] of Object.entries(files)) measurer.value(`files.${name}`, text);
  for (const [at, action] of (call.kind === 'class' ? call.actions : []).entries()) {
    if (action.kind === 'wait') continue;
    const name = action.kind === 'call' ? action.method : action.member;
    measurer.add('calls[*]', name);
    if (action.kind === 'call') measurer.arguments(`calls.${name}`, action.args);
    // The first moment is the constructor's.
    const moment = expected.moments?.[at + 1];
    if (moment) measurer.outcome(`expected.${name}`, moment.outcome);
  }
  measurer.outcome('expected', expected.outcome);
  measurer.add(WHOLE_INPUT, inputText(input));
  return measurer.measures;
}

function isWithin(value: Scalar, { is, above, below }: Bounds): boolean {
  return (
    (is === undefined || value === is) &&
    (above === undefined || (isNumber(value) && value > above)) &&
    (below === undefined || (isNumber(value) && value < below))
  );
}

/** Every part of the condition must hold. Where a measure has several values, it must hold for one of them. */
export function meets(measures: Measures, condition: DropCondition): boolean {
  return Object.entries(condition).every(([name, bounds]) =>
    measures.get(name)?.some((value) => isWithin(value, bounds)),
  );
}

export function isDropped(drawn: ObservedCase, conditions: DropCondition[]): boolean {
  if (conditions.length === 0) return false;
  const measures = measuresOf(drawn);
  return conditions.some((condition) => meets(measures, condition));
}

/** A condition in words, such as "length(args[0]) is below 2". */
export function describeCondition(condition: DropCondition): string {
  const parts = Object.entries(condition).flatMap(([name, { is, above, below }]) => [
    is !== undefined && (name === WHOLE_INPUT ? `the input is ${is}` : `${name} is ${showValue(is)}`),
    above !== undefined && `${name} is above ${above}`,
    below !== undefined && `${name} is below ${below}`,
  ]);
  return parts.filter(Boolean).join(' and ');
}
