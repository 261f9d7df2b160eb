// This file turns the fixed tests and the prompt into the samples and clues that inference learns from.
import type { Instructor } from '../../model/instructor.js';
import type { Signature, TypeShape } from '../../model/signature.js';
import type { Subject } from '../../model/spec.js';
import { isTagged, taggedWithin, type Value } from '../../model/value.js';
import type { ObservedCase } from '../drawn-case.js';
import { distinct, keyOf, mapChildren } from '../values.js';
import { wordsOf, type InputClues } from './learn/clues.js';
import { readRanges } from './learn/stated-ranges.js';

const LONGEST_SAMPLE = 20_000;

/** A `$ts` expression that builds plain data, such as a Map, is as good a sample as that data. */
export async function withExpressionsRead(fixed: ObservedCase[], instructor: Instructor): Promise<ObservedCase[]> {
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

/** Very long inputs test speed, so they are dropped. If all the inputs are very long, the shortest is kept. */
export function withoutLongInputs(fixed: ObservedCase[]): ObservedCase[] {
  const lengths = fixed.map(({ input }) => keyOf(input).length);
  const limit = Math.max(LONGEST_SAMPLE, Math.min(...lengths));
  return fixed.filter((_, at) => lengths[at]! <= limit);
}

function isPlainData(value: Value): boolean {
  const plain = ['undefined', 'number', 'bigint', 'map', 'set'];
  return taggedWithin(value).every((part) => plain.includes(part.kind) || (part.kind === 'object' && !part.className));
}

export function cluesFrom(subject: Subject, prompt: string, signature: Signature): InputClues {
  const { constants, parameters, methods } = signature;
  const name = subject.kind === 'program' ? '' : subject.name;
  const names = [...parameters, ...methods.flatMap((method) => method.parameters)].flatMap(namesWithin);
  return {
    constants,
    task: wordsOf(`${name} ${prompt}`),
    name: '',
    siblings: [],
    depth: 0,
    isRecursive: constants.names.includes(`${name}()`),
    ranges: readRanges(prompt, names, constants.numbers),
  };
}

/** Returns the name of a parameter or field, and the names of the fields inside it. */
function namesWithin({ name, type }: { name: string; type: TypeShape }): string[] {
  const inner = type.kind === 'array' ? type.items : type;
  return [name, ...(inner.kind === 'object' ? inner.fields.flatMap(namesWithin) : [])];
}
