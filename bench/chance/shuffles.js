// Four right shuffles must never fail, and three biased ones always.
//   node bench/chance/shuffles.js [--seeds 200] [--lengths 5]     (--lengths 3,4,52 gives a question of three inputs)
import { parseArgs } from 'node:util';
import { biasedShuffles, rightShuffles } from '../../tests/judge/fixtures/shuffles.js';
import { countFailures } from './course.js';

const { values } = parseArgs({
  options: { seeds: { type: 'string', default: '200' }, lengths: { type: 'string', default: '5' } },
});
const seeds = Number(values.seeds);
const inputs = values.lengths.split(',').map((length) => [Array.from({ length: Number(length) }, (_, index) => index)]);

/** Unlike all four, so that none of them passes by drawing the same numbers. */
const reference = (items) => {
  const dealt = [];
  for (const item of items) dealt.splice(Math.floor(Math.random() * (dealt.length + 1)), 0, item);
  return dealt;
};

const failures = countFailures({ inputs, reference, students: { ...rightShuffles, ...biasedShuffles }, seeds });
for (const [name, count] of Object.entries(failures)) {
  const isRight = name in rightShuffles;
  console.log(`${name.padEnd(18)} ${isRight ? 'right ' : 'biased'}  failed ${count}/${seeds}`);
  if (count !== (isRight ? 0 : seeds)) process.exitCode = 1;
}
