// Reads the fixed tests for what they say about the task.
import type { Instructor } from '../../model/instructor.js';
import type { Signature } from '../../model/signature.js';
import type { Subject } from '../../model/spec.js';
import { isTagged, taggedWithin, type Value } from '../../model/value.js';
import type { Seen } from '../recipe.js';
import { distinct, leavesOf, lengthOf, mapChildren } from '../values.js';
import { wordsOf, type Clues } from './learn/clues.js';
import { resultOf } from './results.js';

/** A `$ts` expression that builds plain data, such as a Map, is as good a sample as that data. */
export async function withExpressionsRead(fixed: Seen[], instructor: Instructor): Promise<Seen[]> {
  const tagged = fixed.flatMap(({ input: { call } }) => (call.kind === 'function' ? taggedWithin(call.args) : []));
  const codes = distinct(tagged.flatMap((value) => (value.kind === 'expression' ? value.code : [])));
  // The member of an enum may have another value in a student's file.
  const readable = codes.filter((code) => !/^\s*\w+\.\w+\s*$/.test(code));
  if (readable.length === 0) return fixed;
  const observed = await instructor.observe(
    readable.map((code) => ({ call: { kind: 'code', code: `(${code})` }, seed: 0 })),
  );
  const read = (value: Value): Value => {
    if (!isTagged(value) || value.kind !== 'expression') return mapChildren(value, read);
    const outcome = observed[readable.indexOf(value.code)]?.outcome;
    return outcome?.kind === 'returned' && isPlainData(outcome.value) ? outcome.value : value;
  };
  return fixed.map(({ input, expected }) => {
    const { call } = input;
    return {
      input: call.kind === 'function' ? { ...input, call: { ...call, args: call.args.map(read) } } : input,
      expected,
    };
  });
}

function isPlainData(value: Value): boolean {
  const plain = ['undefined', 'number', 'bigint', 'map', 'set'];
  return taggedWithin(value).every((part) => plain.includes(part.kind) || (part.kind === 'object' && !part.className));
}

export function cluesFrom(subject: Subject, prompt: string, { constants }: Signature, fixed: Seen[]): Clues {
  const name = subject.kind === 'program' ? '' : subject.name;
  return {
    constants,
    task: wordsOf(`${name} ${prompt}`),
    name: '',
    siblings: [],
    depth: 0,
    isRecursive: constants.names.includes(`${name}()`),
    repeatsAreHarmless: repeatsAreHarmless(fixed),
  };
}

/**
 * Equal items make an index, a rank, a "second largest" or the overlap of two arrays a matter of opinion. They do not
 * trouble a total or a rearrangement of one array.
 */
function repeatsAreHarmless(fixed: Seen[]): boolean {
  const calls = fixed.flatMap(({ input: { call }, expected }) =>
    call.kind === 'function' ? [{ args: call.args, result: resultOf(expected) }] : [],
  );
  const telling = calls.filter(({ args }) => args.some((arg) => Array.isArray(arg) && arg.length > 1));
  const isOfOpinion: ((call: { args: Value[]; result: Value }) => boolean)[] = [
    ({ args }) => args.filter(Array.isArray).length > 1,
    ({ result }) => typeof result === 'boolean',
    ({ args, result }) => !Array.isArray(result) && leavesOf(result).every((leaf) => leavesOf(args).includes(leaf)),
    ({ args, result }) => {
      const length = Math.max(...args.map((arg) => lengthOf(arg) ?? 0));
      return leavesOf(result).every(
        (leaf) => Number.isInteger(leaf) && (leaf as number) >= -1 && (leaf as number) <= length + 1,
      );
    },
  ];
  return !isOfOpinion.some((test) => telling.every(test));
}
