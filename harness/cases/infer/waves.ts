// The pool of candidate cases is filled in waves: broad draws first, then variations of the most varied cases.
import type { Draw } from '../../model/draw.js';
import type { SearchResult } from '../collect.js';
import type { DrawnCase, Input, ObservedCase } from '../drawn-case.js';
import { disallowedCalls, type AllowedResults } from './allowed-results.js';
import { isInDomain, type Domain } from './domain.js';
import { drawInput, varyInput } from './draw/inputs.js';
import type { RunWave, Wave } from './pool.js';
import { mostVariedFirst, take } from './select.js';

/** A fixed test with a longer input than this is a test of speed, and is varied only if there is no other. */
const LONGEST_PARENT = 2_000;

/** All the waves of one test share this. */
export interface WaveContext {
  runWave: RunWave;
  fixed: ObservedCase[];
  constants: number[];
  /** How many cases a wave looks for. */
  size: number;
  known: Set<string>;
}

export async function growPool(
  first: SearchResult,
  domain: Domain,
  answers: AllowedResults,
  usable: Wave['usable'],
  context: WaveContext,
): Promise<DrawnCase[]> {
  const { runWave, constants, size, known } = context;
  const pool = first.cases.filter(usable);
  const second = await runWave({ ...broadWave('second', domain, context), usable });
  pool.push(...second.cases);

  let rejected = [...first.cases.filter((drawn) => !usable(drawn)), ...second.unusable];
  for (let round = 0; round < 2 && domain.actions && rejected.length > 0; round++) {
    const inputs = rejected.map((observed) => withoutDisallowedActions(observed, answers));
    const repaired = await runWave({
      name: `mended ${round}`,
      count: inputs.length,
      usable,
      known,
      propose: (_, at) => inputs[at],
    });
    pool.push(...repaired.cases);
    rejected = repaired.unusable;
  }

  const parents = take(mostVariedFirst(pool, constants), second.cases.length > 0 ? size / 4 : 0);
  const propose = (draw: Draw): Input | undefined =>
    inDomain(domain, varyInput(domain, draw.pick(parents).input, draw));
  if (parents.length > 0) pool.push(...(await runWave({ name: 'near', count: size, usable, known, propose })).cases);
  return pool;
}

/** This wave draws two new inputs for each variation of a fixed test. */
export function broadWave(name: string, domain: Domain, { fixed, size, known }: WaveContext): Omit<Wave, 'usable'> {
  const valid = fixed.map(({ input }) => input).filter((input) => isInDomain(domain, input));
  const short = valid.filter((input) => JSON.stringify(input).length <= LONGEST_PARENT);
  const parents = short.length > 0 ? short : valid;
  const propose = (draw: Draw, index: number): Input | undefined => {
    if (parents.length === 0 || index % 3 !== 2) return inDomain(domain, drawInput(domain, draw));
    const once = inDomain(domain, varyInput(domain, draw.pick(parents), draw));
    return once && draw.int(0, 2) === 0 ? inDomain(domain, varyInput(domain, once, draw)) : once;
  };
  return { name, count: size, known, propose };
}

function inDomain(domain: Domain, input: Input): Input | undefined {
  return isInDomain(domain, input) ? input : undefined;
}

/** Removes the disallowed calls, such as a `pop` of an empty stack, so that the rest of the sequence can be used. */
function withoutDisallowedActions(observed: ObservedCase, answers: AllowedResults): Input | undefined {
  const { seed: _seed, ...input } = observed.input;
  const places = disallowedCalls(answers, observed);
  if (input.call.kind !== 'class' || places.includes(0)) return undefined;
  return { ...input, call: { ...input.call, actions: input.call.actions.filter((_, at) => !places.includes(at + 1)) } };
}
