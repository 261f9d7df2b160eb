// The pool of candidate cases is filled in waves: broad draws first, then variations of the most varied cases.
// A wave is one batch of draws, and all the waves of a test share one budget of work.
import type { Case } from '../../model/case.js';
import { createDraw, type Draw } from '../../model/draw.js';
import type { Instructor } from '../../model/instructor.js';
import type { Observation, ObservedCase } from '../../model/observation.js';
import { collect, type CaseSearch, type SearchResult } from '../collect.js';
import type { DrawnCase, Input } from '../drawn-case.js';
import { seedAt } from '../seeds.js';
import { compareComplexity, complexityOf, type Complexity } from '../shrink/complexity.js';
import { keyOf } from '../values.js';
import { disallowedCalls, type AllowedResults } from './allowed-results.js';
import { isInDomain, type Domain } from './domain.js';
import { drawInput, varyInput } from './draw/inputs.js';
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

const CHUNK = 48;
const DRAWS_FOR_A_CASE = 4;
/** This many slow inputs in a row, in order of size, show where the reference turns slow. */
const SLOW_IN_A_ROW = 4;
/** Making and comparing one character of an input or result takes about as long as this many steps. */
const STEPS_FOR_A_CHARACTER = 50;
const SMALL_INPUT = 500;
const NOT_RUN: Observation = { outcome: { kind: 'stopped', limit: 'steps' }, printed: '', steps: 0 };

interface Wave {
  /** The name seeds the wave's random streams, so changing it changes the drawn cases. */
  name: string;
  count: number;
  /** Returns an input, or undefined if the draw gave no valid one. */
  propose(draw: Draw, index: number): Input | undefined;
  usable(drawn: DrawnCase): boolean;
  /** Whether to keep drawing for as long as a `where` that accepts few inputs needs. */
  persist?: boolean;
  /** The inputs with these keys are not drawn again. The wave adds its own. */
  known?: Set<string>;
}

export type RunWave = (wave: Wave) => Promise<SearchResult>;

/** Work is counted and never timed, so every machine draws the same cases. */
export function budgetFor(count: number): CostLimits['budget'] {
  const scale = Math.max(1, Math.sqrt(count / 100));
  return { characters: scale * 2_000_000, steps: scale * 60_000_000 };
}

function stepsOf(observation: Observation, stepLimit: number): number {
  const { outcome, steps } = observation;
  return (outcome.kind === 'stopped' ? stepLimit : steps) + STEPS_FOR_A_CHARACTER * keyOf(observation).length;
}

export function withStepLimit(instructor: Instructor, steps: number): Instructor {
  return {
    generate: (generator, sources) => instructor.generate(generator, sources),
    satisfies: (where, inputs) => instructor.satisfies(where, inputs),
    observe: (cases) => instructor.observe(cases, { steps }),
  };
}

interface CostLimits {
  /** The work that is left for one test: the characters of its drawn inputs as JSON, and the reference's steps. */
  budget: { characters: number; steps: number };
  /** The most steps that a usable case takes. */
  mostSteps: number;
  /** The steps after which the reference is stopped. */
  stepLimit: number;
  fixed: ObservedCase[];
}

/** Each wave may spend half of what is left of the budget, so that the later ones get their turn. */
export function waveRunner(key: string, where: string | undefined, instructor: Instructor, costs: CostLimits): RunWave {
  const { budget, fixed } = costs;
  const observe = smallestFirst(instructor, costs);
  // An invalid draw costs as much as the last valid one, or at first as much as a fixed test.
  let size = fixed[0] ? keyOf(fixed[0].input).length : 0;
  return ({ name, count, propose, usable, persist, known }) => {
    const kept = { characters: budget.characters / 2, steps: budget.steps / 2 };
    // Seeding a stream takes time for each character of its key.
    const stream = [0, 1].map((half) => seedAt(`${name} ${key}`, half).toString(36)).join('');
    const isSpent = (): boolean => budget.characters < kept.characters || budget.steps < kept.steps;
    const search: CaseSearch = {
      count,
      where,
      known,
      usable,
      isSpent,
      mostDraws: persist ? undefined : DRAWS_FOR_A_CASE * count,
      seedAt: (index) => seedAt(stream, index),
      propose: async (indexes) =>
        indexes.map((index) => {
          if (isSpent()) return undefined;
          const input = propose(createDraw({ kind: 'stream', key: `${index} ${stream}` }).draw, index);
          if (input) size = keyOf(input).length;
          // A `where` that accepts few inputs needs many small draws, and `collect` has its own limit for those.
          budget.characters -= persist && size < SMALL_INPUT ? 0 : size;
          return input && { input, tape: [] };
        }),
    };
    return collect(search, { ...instructor, observe: (cases) => observe(cases, kept.steps) });
  };
}

/**
 * Runs the smallest inputs first, until only `kept` steps are left, and none past the size at which the reference turns
 * slow. Without this, listing the permutations of each ten-item array would run to the step limit.
 */
function smallestFirst(
  instructor: Instructor,
  { budget, mostSteps, stepLimit, fixed }: CostLimits,
): (cases: Case[], kept: number) => Promise<Observation[]> {
  let ceiling: Complexity = [Infinity, 0, 0];
  const costliest = Math.max(stepLimit, ...fixed.map(({ expected }) => stepsOf(expected, stepLimit)));
  return async (cases, kept) => {
    const observations = cases.map(() => NOT_RUN);
    const waiting = cases.map((input, at) => ({ input, at, complexity: complexityOf({ input, tape: [] }) }));
    waiting.sort((a, b) => compareComplexity(a.complexity, b.complexity));
    // Only slow inputs at the large end count. An endless loop on one small input says nothing about size.
    let slow: Complexity[] = [];
    while (waiting.length > 0 && budget.steps > kept) {
      const size = Math.min(CHUNK, Math.ceil(cases.length / 4) + 2, Math.ceil((budget.steps - kept) / costliest));
      const chunk = waiting.splice(0, size).filter(({ complexity }) => compareComplexity(complexity, ceiling) <= 0);
      if (chunk.length === 0) break;
      const answers = await instructor.observe(chunk.map(({ input }) => input));
      for (const [index, { at, complexity }] of chunk.entries()) {
        const answer = (observations[at] = answers[index]!);
        budget.steps -= stepsOf(answer, stepLimit);
        slow = answer.steps > mostSteps || answer.outcome.kind === 'stopped' ? [...slow, complexity] : [];
      }
      if (slow.length >= SLOW_IN_A_ROW) ceiling = slow[0]!;
    }
    return observations;
  };
}
