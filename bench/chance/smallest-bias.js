// How often a coin that is heavy by so many percentage points is found out.
//   node bench/chance/smallest-bias.js [--seeds 20] [--inputs 1]
import { parseArgs } from 'node:util';
import { countFailures } from './course.js';

const { values } = parseArgs({
  options: { seeds: { type: 'string', default: '20' }, inputs: { type: 'string', default: '1' } },
});
const seeds = Number(values.seeds);
const inputs = Array.from({ length: Number(values.inputs) }, (_, index) => [index]);
const points = [0, 1, 2, 3, 4, 6];

// The bias is on the first input alone, which is the hardest to find.
const coin = (bias) => `(input) => Math.random() >= (input === 0 ? ${0.5 - bias / 100} : 0.5)`;
const students = Object.fromEntries(points.map((bias) => [`heavy-${bias}`, coin(bias)]));
const failures = countFailures({ inputs, reference: '() => Math.random() < 0.5', students, seeds });
for (const bias of points) console.log(`${50 + bias}% for 50%  failed ${failures[`heavy-${bias}`]}/${seeds}`);
