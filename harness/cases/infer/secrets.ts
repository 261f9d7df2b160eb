// Inference learns from hidden tests too, so a drawn input can hold part of one. Such a case counts but is not shown.
import type { ObservedCase } from '../../model/observation.js';
import { childrenOf, isKind, type Value } from '../../model/value.js';
import { resultOf, type Drawing, type Input } from '../drawn-case.js';
import { keyOf, leavesOf, times } from '../values.js';

/** This many characters of a text, or items of a list, in a row are enough to recognise it. */
const RUN = { characters: 5, items: 4 };
/** Inference draws numbers near a sample, and 4712 would reveal the sample 4711. */
const NEIGHBOURS = [-2, -1, 0, 1, 2];

/**
 * Returns the parts of the hidden tests that a student cannot find in a shown test, the prompt or the types. `read`
 * holds all the question's fixed tests in order, and `samples` holds those that inference learns from.
 */
export function learnSecrets(
  { question, signature }: Drawing,
  read: ObservedCase[],
  samples: ObservedCase[],
): string[] {
  const tests = question.tests.filter((test) => test.kind === 'fixed');
  const shown = read.filter((_, at) => tests[at]?.example || tests[at]?.display === 'show');
  const hidden = samples.filter((seen) => !shown.includes(seen));
  if (hidden.length === 0) return [];
  // Inference would draw the words that the types and the reference list even if no test had them.
  const declared = keyOf([signature?.parameters, signature?.methods, signature?.constants.groups]);
  const known = new Set([
    ...shown.flatMap(({ input, expected }) => [...partsOf(input), ...partsOfValue(resultOf(expected))]),
    ...[question.prompt, declared].flatMap(partsOfText),
    ...[...declared.matchAll(/"code":"([^"]+)"/g)].map(([, member]) => `code ${member}`),
  ]);
  const secrets = new Set(hidden.flatMap(({ input }) => partsOf(input)).filter((part) => !known.has(part)));
  return [...new Set([...secrets].flatMap(withNeighbours))].filter((part) => !known.has(part));
}

export function secretDetector(secrets: string[] = []): (input: Input) => boolean {
  const lookup = new Set(secrets);
  return (input) => lookup.size > 0 && partsOf(input).some((part) => lookup.has(part));
}

function withNeighbours(part: string): string[] {
  const digits = /^number (\d{4,15})$/.exec(part)?.[1];
  return digits === undefined ? [part] : NEIGHBOURS.map((step) => `number ${Number(digits) + step}`);
}

/** Returns the whole input, and each piece of it that is too unusual to come up by chance. */
function partsOf({ call, stdin = '', files = {} }: Input): string[] {
  const actions = call.kind === 'class' ? call.actions : [];
  const values = [
    ...('args' in call ? call.args : []),
    ...actions.flatMap((action) => (action.kind === 'call' ? action.args : action.kind === 'wait' ? action.ms : [])),
    stdin,
    ...Object.entries(files).flat(),
  ];
  return [
    `input ${keyOf([call, stdin, files])}`,
    ...Object.entries(files).map((file) => `file ${keyOf(file)}`),
    ...values.flatMap(partsOfValue),
  ];
}

function partsOfValue(value: Value): string[] {
  const leaves = leavesOf(value);
  const runs = leaves.length === RUN.items - 1 ? [leaves] : runsOf(leaves, RUN.items);
  return [...runs.map((run) => `items ${keyOf(run)}`), ...partsOfLeaves(value)];
}

function partsOfLeaves(value: Value): string[] {
  if (typeof value === 'number') return numbersIn(String(value));
  if (typeof value === 'string') return partsOfText(value);
  if (isKind(value, 'expression')) return [`code ${value.code}`];
  if (isKind(value, 'bigint')) return numbersIn(value.text);
  const keys = isKind(value, 'object') ? value.fields.map(([name]) => name) : [];
  return [...keys, ...childrenOf(value)].flatMap(partsOfLeaves);
}

function partsOfText(text: string): string[] {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return [
    ...numbersIn(text),
    ...words.filter((word) => new Set(word).size > 2).map((word) => `word ${word}`),
    ...runsOf([...text], RUN.characters).map((run) => `text ${run.join('')}`),
  ];
}

/** Returns the numbers that have three digits or more, not counting zeros at either end. */
function numbersIn(text: string): string[] {
  const numbers = text.match(/\d+(\.\d+)?/g) ?? [];
  return numbers.filter((number) => /[1-9]\d+[1-9]/.test(number.replace('.', ''))).map((number) => `number ${number}`);
}

/** Returns the runs with at most one repeated item. Runs such as `aabab` are common to many inputs. */
function runsOf<Item>(items: Item[], length: number): Item[][] {
  const runs = times(items.length - length + 1, (at) => items.slice(at, at + length));
  return runs.filter((run) => new Set(run).size >= length - 1);
}
