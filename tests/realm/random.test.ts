import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { runProgram } from '../support/sandbox.js';

const python = findProgram('python3');

// The same text is valid in both languages.
const SEEDS = '[0, -7, 2 ** 32, 2 ** 32 + 5, 2 ** 53 - 1]';
const DRAWS = [
  '[random.random(), random.random()]',
  '[random.randrange(1), random.randrange(9), random.randrange(2 ** 40), random.randrange(-5, 5), random.randrange(10, -10, -3)]',
  '[random.randint(1, 6), random.randint(0, 2 ** 32 - 1), random.randint(-3, -3)]',
  '[random.choice("abcdefg"), random.choice([4, 5, 6, 7])]',
  'shuffled(12)',
  '[random.uniform(-2.5, 7), random.uniform(3, 1)]',
];

test.skipIf(!python)('`random` draws what Python draws, on 1,000 seeds for each method', async () => {
  const inPython = `import json, random
def shuffled(n):
    items = list(range(n)); random.shuffle(items); return items
def seeded(seed, draw):
    random.seed(seed); return draw()
draws = [${DRAWS.map((draw) => `lambda: ${draw}`).join(', ')}]
print(json.dumps([[seeded(seed, draw) for draw in draws] for seed in ${SEEDS} + list(range(1, 1001))] + [seeded(1, lambda: shuffled(2000))]))`;
  const inSandbox = `const shuffled = (n) => { const items = [...Array(n).keys()]; random.shuffle(items); return items; };
const seeded = (seed, draw) => (random.seed(seed), draw());
const draws = [${DRAWS.map((draw) => `() => ${draw}`).join(', ')}];
const seeds = [...${SEEDS}, ...Array.from({ length: 1000 }, (_, index) => index + 1)];
console.log(JSON.stringify([...seeds.map((seed) => draws.map((draw) => seeded(seed, draw))), seeded(1, () => shuffled(2000))]));`;
  const { printed } = await runProgram({ 'draw.js': inSandbox });
  expect(JSON.parse(printed)).toEqual(JSON.parse(execFileSync(python!, ['-c', inPython], { encoding: 'utf8' })));
});

test("a case's seed seeds `random` and `Math.random`", async () => {
  const draw = async (seed: number) =>
    (await runProgram({ 'a.js': 'console.log(random.random(), Math.random())' }, { seed })).printed.split(' ');
  const [first, again, other] = await Promise.all([draw(10), draw(10), draw(11)]);
  expect(first[0]).toBe('0.5714025946899135');
  expect(again).toEqual(first);
  expect(other[1]).not.toBe(first[1]);
});
