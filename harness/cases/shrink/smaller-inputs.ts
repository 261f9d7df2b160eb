// This file shrinks an input by editing its values. It serves tests whose inputs come from a schema or from inference.
import type { Action } from '../../model/case.js';
import { childrenOf, isTagged, type Value } from '../../model/value.js';
import type { Input } from '../drawn-case.js';
import { keyOf, leavesOf, lengthOf, LOWER, mapChildren, mapLeaves, UPPER } from '../values.js';
import { leafComplexity } from './complexity.js';
import { repeatedIn, shorterLists, slicesOf, smallerNumbers } from './edits.js';

/** Only the first items of a list are edited one by one. Earlier rounds have usually made the list short. */
const MOST_EDITED_ITEMS = 16;

/** Returns the inputs that are one edit away. Some are not valid, so the caller must check them. */
export function smallerInputs(input: Input): Input[] {
  const { call, stdin } = input;
  const byStdin = stdin === undefined ? [] : smallerTexts(stdin).map((text) => ({ ...input, stdin: text }));
  if (!('args' in call)) return byStdin;
  const calls = smallerArguments(call.args).map((args) => ({ ...call, args }));
  if (call.kind === 'class') calls.push(...smallerActions(call.actions).map((actions) => ({ ...call, actions })));
  return [...calls.map((smaller) => ({ ...input, call: smaller })), ...byStdin];
}

function smallerActions(actions: Action[]): Action[][] {
  const prefixes = actions.map((_, at) => actions.slice(0, at));
  const edited = actions.flatMap((action, at) => smallerAction(action).map((smaller) => actions.with(at, smaller)));
  const argsOfEach = actions.map((action) => (action.kind === 'call' ? action.args : []));
  const together = simplerTogether(argsOfEach).map((lists) =>
    actions.map((action, at) => (action.kind === 'call' ? { ...action, args: lists[at] as Value[] } : action)),
  );
  return [...prefixes, ...shorterLists(actions), ...together, ...edited];
}

function smallerAction(action: Action): Action[] {
  if (action.kind === 'wait') return smallerNumbers(action.ms).map((ms) => ({ ...action, ms }));
  return action.kind === 'call' ? smallerArguments(action.args).map((args) => ({ ...action, args })) : [];
}

function smallerArguments(args: Value[]): Value[][] {
  const fewer = args.map((_, at) => args.toSpliced(at, 1));
  const edits = [...editsOfChildren(args), ...cutsAcross(args), ...shorterWithLowerCounts(args)] as Value[][];
  return [...fewer, ...edits, ...simplerTogether(args)];
}

function smallerValues(value: Value): Value[] {
  if (typeof value === 'number') return smallerNumbers(value);
  if (typeof value === 'string') return smallerTexts(value);
  if (Array.isArray(value))
    return [...shorterLists(value), ...cutsAcross(value), ...squares(value), ...editsOfChildren(value)];
  if (!isTagged(value)) return value === true ? [false] : [];
  const edits = editsOfChildren(value);
  if (value.kind === 'set') return [...shorterLists(value.items).map((items) => ({ ...value, items })), ...edits];
  if (value.kind === 'map') return [...shorterLists(value.entries).map((entries) => ({ ...value, entries })), ...edits];
  if (value.kind !== 'object') return edits;
  return [...shorterLists(value.fields).map((fields) => ({ ...value, fields })), ...edits];
}

function editsOfChildren(value: Value): Value[] {
  return childrenOf(value)
    .slice(0, MOST_EDITED_ITEMS)
    .flatMap((child, at) =>
      smallerValues(child).map((smaller) => mapChildren(value, (old, index) => (index === at ? smaller : old))),
    );
}

function smallerTexts(text: string): string[] {
  const characters = [...text];
  const words = text.split(/(?<=[\s,])/);
  const shorter = [...shorterLists(characters), ...shorterLists(words)].map((parts) => parts.join(''));
  const fewerWords = words.length > 1 ? words.map((_, at) => words.slice(0, at).join('').slice(0, -1)) : [];
  const bothEnds = characters.slice(1, -1).join('');
  const simpler = [...new Set(characters)]
    .slice(0, MOST_EDITED_ITEMS)
    .flatMap((character) =>
      simplerCharacters(character).flatMap((other) => [
        text.replaceAll(character, other),
        text.replace(character, other),
      ]),
    );
  const plain = text.replace(/[a-z]/g, 'a').replace(/[A-Z]/g, 'A');
  return [...shorter, ...fewerWords, bothEnds, plain, ...simpler];
}

function simplerCharacters(character: string): string[] {
  if (LOWER.includes(character)) return ['a', 'b'];
  if (UPPER.includes(character)) return ['a', 'A', 'B'];
  return /\d/.test(character) ? ['0', '1'] : ['a'];
}

function cut(value: Value, start: number, length: number): Value {
  if (typeof value === 'string') return value.slice(0, start) + value.slice(start + length);
  return Array.isArray(value) ? value.toSpliced(start, length) : value;
}

/** Removes the same slice from all lists of equal length, such as a column of a matrix or parallel arrays. */
function cutsAcross(values: Value[]): Value[][] {
  const lengths = values.map((value) => lengthOf(value) ?? 0);
  const shared = repeatedIn(lengths).filter((length) => length > 0);
  return shared.flatMap((length) =>
    slicesOf(length).map((slice) => values.map((value, at) => (lengths[at] === length ? cut(value, ...slice) : value))),
  );
}

/** Removes one row and its column, so that a square matrix stays square. */
function squares(rows: Value[]): Value[] {
  if (rows.length < 2 || !rows.every((row) => lengthOf(row) === rows.length)) return [];
  return rows.slice(0, MOST_EDITED_ITEMS).map((_, at) => rows.toSpliced(at, 1).map((row) => cut(row, at, 1)));
}

/** Shortens a list and lowers the number arguments by as much, since they may be indexes or counts. */
function shorterWithLowerCounts(args: Value[]): Value[][] {
  if (!args.some((arg) => typeof arg === 'number')) return [];
  return args.flatMap((list, at) =>
    slicesOf(lengthOf(list) ?? 0)
      .filter(([, length]) => length > 0)
      .map(([start, length]) =>
        args.map((arg, index) => {
          if (index === at) return cut(list, start, length);
          return typeof arg === 'number' && arg >= length ? arg - length : arg;
        }),
      ),
  );
}

/** Edits many values at once. This keeps equal values equal, and needs fewer rounds than one edit for each. */
function simplerTogether(values: Value[]): Value[][] {
  const leaves = leavesOf(values);
  const change = (edit: (leaf: Value) => Value): Value[] => values.map((value) => mapLeaves(value, edit));
  const numbers = [...new Set(leaves.filter((leaf) => typeof leaf === 'number'))].sort((a, b) => a - b);
  const negatives = numbers.filter((number) => number < 0).length;
  const ranks = new Map(numbers.map((number, at) => [number, at]));
  const rank = (number: number): number => ranks.get(number)!;
  const least = numbers[0] ?? 0;
  const numeric: ((number: number) => number)[] = [
    () => 0,
    () => 1,
    rank,
    (number) => rank(number) + 1,
    (number) => rank(number) - negatives,
    (number) => number - least,
    (number) => number - least + 1,
    (number) => number - Math.sign(number),
    (number) => Math.trunc(number / 2) + 0,
    (number) => Math.trunc(number) + 0,
  ];
  const allNumbers = numeric.map((edit) => change((leaf) => (typeof leaf === 'number' ? edit(leaf) : leaf)));
  const repeated = repeatedIn(leaves).slice(0, MOST_EDITED_ITEMS);
  const ties = repeated.flatMap((tied) =>
    smallerValues(tied).map((smaller) => change((leaf) => (leaf === tied ? smaller : leaf))),
  );
  const [plainest] = leaves
    .filter((leaf) => typeof leaf === 'string')
    .sort((a, b) => leafComplexity(a) - leafComplexity(b));
  const sameText = plainest === undefined ? [] : [change((leaf) => (typeof leaf === 'string' ? plainest : leaf))];
  return [...allNumbers, ...ties, ...sameText].filter((edited) => keyOf(edited) !== keyOf(values));
}
