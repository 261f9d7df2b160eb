import { createDraw, type Draw } from '../../model/draw.js';
import type { Instructor } from '../../model/instructor.js';
import type { Observation } from '../../model/observation.js';
import { collect, type Collected, type Search } from '../collect.js';
import type { DrawnCase, Input } from '../recipe.js';
import { seedAt } from '../seeds.js';
import { compareWeights, weightOf, type Weight } from '../shrink/weight.js';

const CHUNK = 48;
const DRAWS_FOR_A_CASE = 4;
const NOT_RUN: Observation = { outcome: { kind: 'stopped', limit: 'steps' }, printed: '', steps: 0 };

export interface Wave {
  /** Each wave has streams of its own. */
  name: string;
  count: number;
  /** An input, or undefined for a miss. */
  propose(draw: Draw, index: number): Input | undefined;
  usable(drawn: DrawnCase): boolean;
  /** Whether to go on as long as a rare `where` needs. */
  persist?: boolean;
  /** The keys of the inputs not to draw again. The wave adds its own. */
  known?: Set<string>;
}

export type RunWave = (wave: Wave) => Promise<Collected>;

export function waveRunner(key: string, where: string | undefined, instructor: Instructor): RunWave {
  return ({ name, count, propose, usable, persist, known }) => {
    // Seeding a stream takes time for each character of its key.
    const stream = [0, 1].map((half) => seedAt(`${name} ${key}`, half).toString(36)).join('');
    const search: Search = {
      count,
      where,
      known,
      usable,
      mostDraws: persist ? undefined : DRAWS_FOR_A_CASE * count,
      seedAt: (index) => seedAt(stream, index),
      propose: async (indexes) =>
        indexes.map((index) => {
          const input = propose(createDraw({ kind: 'stream', key: `${index} ${stream}` }).draw, index);
          return input && { input, tape: [] };
        }),
    };
    return collect(search, instructor);
  };
}

/**
 * Runs the smallest inputs first, and none past the size at which the reference turns slow. Without this, listing
 * the permutations of each ten-item array would run to the step limit.
 */
export function frugal(instructor: Instructor, mostSteps: number): Instructor {
  let ceiling: Weight = [Infinity, 0, 0];
  const isSlow = ({ outcome, steps }: Observation): boolean => steps > mostSteps || outcome.kind === 'stopped';
  return {
    generate: (generator, sources) => instructor.generate(generator, sources),
    satisfies: (where, inputs) => instructor.satisfies(where, inputs),
    async observe(cases) {
      const observations = cases.map(() => NOT_RUN);
      const waiting = cases.map((input, at) => ({ input, at, weight: weightOf({ input, tape: [] }) }));
      waiting.sort((a, b) => compareWeights(a.weight, b.weight));
      const size = Math.min(CHUNK, Math.ceil(cases.length / 4) + 2);
      while (waiting.length > 0) {
        const chunk = waiting.splice(0, size).filter(({ weight }) => compareWeights(weight, ceiling) <= 0);
        if (chunk.length === 0) break;
        const answers = await instructor.observe(chunk.map(({ input }) => input));
        for (const [index, { at }] of chunk.entries()) observations[at] = answers[index]!;
        // Slow inputs at the large end alone: an endless loop on a small, odd input says nothing about size.
        const firstSlow = answers.findLastIndex((answer) => !isSlow(answer)) + 1;
        if (chunk.length - firstSlow >= 4) ceiling = chunk[firstSlow]!.weight;
      }
      return observations;
    },
  };
}
