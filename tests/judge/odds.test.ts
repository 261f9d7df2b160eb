import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { judgeOdds, samplesPerInput } from '../../harness/judge/odds.js';
import { fisherTest } from '../../harness/judge/odds/events.js';
import { biasedShuffles, rightShuffles } from './fixtures/shuffles.js';
import { callWith, changed, ended, flat, gave, instance, printed, termsOf, threw } from './support.js';

const upTo = (length) => Array.from({ length }, (_, index) => index);

function tally(run, seed, runs) {
  const random = seedrandom.alea(seed);
  const seen = new Map();
  for (let count = 0; count < runs; count++) {
    const observation = run(random);
    const key = JSON.stringify(observation);
    if (!seen.has(key)) seen.set(key, [observation, 0]);
    seen.get(key)[1]++;
  }
  return [...seen.values()];
}

function odds(reference, student, { comparison = {}, input = callWith(), inputs = 10 } = {}) {
  const look = (runs) => {
    const samples = [tally(reference, `reference ${runs}`, runs), tally(student, `student ${runs}`, runs)];
    return judgeOdds(termsOf(comparison), input, ...samples, inputs);
  };
  const first = look(samplesPerInput(inputs));
  return flat(first.closerLook ? look(first.closerLook) : first);
}

const values = (reference, student, options?) =>
  odds(
    (random) => gave(reference(random)),
    (random) => gave(student(random)),
    options,
  );

const die = (random) => 1 + Math.floor(random() * 6);
const times = (count, draw) => (random) => upTo(count).map(() => draw(random));
const letters = (alphabet) => (random) => times(8, (r) => alphabet[Math.floor(r() * alphabet.length)])(random).join('');

describe("Fisher's test", () => {
  test('gives the tail of the hypergeometric distribution, doubled', () => {
    expect(fisherTest([4, 0], [4, 4])).toBeCloseTo(2 / 70, 12);
    expect(fisherTest([1, 3], [4, 4])).toBeCloseTo(34 / 70, 12);
    expect(fisherTest([500, 500], [1000, 1000])).toBe(1);
  });

  test('rejects equal odds no more often than it says', () => {
    const binomial = (n, k, p) => upTo(k).reduce((c, i) => (c * (n - i)) / (i + 1), 1) * p ** k * (1 - p) ** (n - k);
    for (const [p, risk] of [0.1, 0.5].flatMap((p) => [0.05, 1e-6].map((risk) => [p, risk]))) {
      const pairs = upTo(61).flatMap((a) => upTo(61).map((b) => [a, b]));
      const rejected = pairs.filter((hits) => fisherTest(hits, [60, 60]) < risk);
      const chance = rejected.reduce((sum, [a, b]) => sum + binomial(60, a, p) * binomial(60, b, p), 0);
      expect(chance).toBeGreaterThan(0);
      expect(chance).toBeLessThan(risk);
    }
  });
});

describe.each([
  [4, 1],
  [9, 5],
  [52, 10],
])('shuffling %i items, as one of %i inputs', (length, inputs) => {
  const deck = upTo(length).map((index) => `card ${(index * 5) % length}`);
  const inPlace = (shuffle) => (random) => gave(undefined, changed([deck], [shuffle([...deck], random)]));
  const status = (shuffle) =>
    odds(inPlace(rightShuffles.fromTheEnd), inPlace(shuffle), {
      comparison: { args: true },
      input: callWith(deck),
      inputs,
    }).status;

  test.each(Object.entries(rightShuffles))('%s passes', (_, shuffle) => expect(status(shuffle)).toBe('passed'));
  test.each(Object.entries(biasedShuffles))('%s fails', (_, shuffle) => expect(status(shuffle)).toBe('wrong'));
});

test('a near thing asks for a closer look, which is final', () => {
  const coin = (heads, runs) => [
    [gave('heads'), heads * runs],
    [gave('tails'), (1 - heads) * runs],
  ];
  const look = (heads, runs) => judgeOdds(termsOf(), callWith(), coin(0.5, runs), coin(heads, runs), 10);
  expect(look(0.5, 2_000)).toEqual({ kind: 'passed' });
  expect(look(0.5625, 2_000)).toEqual({ kind: 'passed', closerLook: 40_000 });
  expect(look(0.5625, 40_000).kind).toBe('failed');
  expect(look(0.515625, 40_000)).toEqual({ kind: 'passed' });
});

test('a biased shuffle is found where the starting order is not known', () => {
  const deck = rightShuffles.fromTheEnd(upTo(52), seedrandom.alea('deck'));
  const deal = (shuffle) => (random) => shuffle([...deck], random);
  const verdict = values(deal(rightShuffles.fromTheEnd), deal(biasedShuffles.swapWithAny), { inputs: 2 });
  expect(verdict.status).toBe('wrong');
});

test.each([
  ['a float from another formula', (r) => r() * 10, (r) => 10 - r() * 10],
  ['tenths with other rounding errors', (r) => die(r) / 10, (r) => die(r) * 0.1],
  ['-0 for 0', (r) => die(r) - 1, (r) => -(1 - die(r))],
  ['fields in another order', (r) => ({ a: die(r), b: die(r) }), (r) => ({ b: die(r), a: die(r) })],
  ['an instance with getters', (r) => instance({ a: die(r) }), (r) => instance({ _a: r() }, { a: die(r), b: r() })],
  ['a set in another order', (r) => new Set([die(r), 7]), (r) => new Set([7, die(r)])],
  ['random texts', letters('abc d1'), letters('1d cba')],
  ['unordered items', (r) => [die(r), 7], (r) => [7, die(r)], { unordered: true }],
  ['any id', (r) => ({ id: r(), n: die(r) }), (r) => ({ id: 1, n: die(r) }), { anyValue: ['id'] }],
  ['rounding within the tolerance', (r) => r(), (r) => +r().toFixed(2), { tolerance: { absolute: 0.01, relative: 0 } }],
])('%s passes', (_, reference, student, comparison?) => {
  expect(values(reference, student, { comparison }).status).toBe('passed');
});

test.each([
  ['never the last face', die, (r) => 1 + Math.floor(r() * 5), /was 6 in 0% of 2,000 runs/],
  ['Math.round', die, (r) => 1 + Math.round(r() * 5), /the returned value was/],
  ['a string for a number', die, (r) => String(die(r)), /the type of the returned value/],
  ['integers for floats', (r) => r() * 1e6, (r) => Math.floor(r() * 1e6), /whole number|decimals/],
  ['a narrower range of floats', (r) => r(), (r) => r() * 0.95, /at least 0\.9/],
  ['a bell for a flat spread', (r) => r(), (r) => (r() + r()) / 2, /at (most|least)/],
  ['two dice that are always equal', times(2, die), (r) => Array(2).fill(die(r)), /\[\d, \d\]/],
  ['two floats that are always equal', times(2, (r) => r()), (r) => Array(2).fill(r()), /item \[1\]/],
  ['the same, as fields', (r) => ({ x: r(), y: r() }), (r) => ((x) => ({ x, y: x }))(r()), /item \[1\]/],
  ['a slightly heavy coin, 200 times', times(200, (r) => r() < 0.5), times(200, (r) => r() < 0.52), /are (true|false)/],
  ['a letter that never comes', letters('abcdefghij'), letters('abcdefghi'), /character \[0\].* 'j' in 0%/],
  [
    'drawing with replacement',
    (r) => rightShuffles.fromTheEnd(upTo(49), r).slice(0, 6),
    times(6, (r) => Math.floor(r() * 49)),
    /different items|equal/,
  ],
])('%s fails', (_, reference, student, message) => {
  expect(values(reference, student)).toMatchObject({
    status: 'wrong',
    aspect: 'odds',
    message: expect.stringMatching(message),
  });
});

test('the report shows both sets of odds', () => {
  const verdict = values(
    (r) => (r() < 0.5 ? 'heads' : 'tails'),
    () => 'heads',
  );
  expect(verdict.expected).toMatch(/^the returned value is\n'heads': (49|50|51)\.\d%\n'tails': (48|49|50)\.\d%$/);
  expect(verdict.got).toBe("the returned value is\n'heads': 100%\n'tails': 0%");
  expect(verdict.hint).toMatch(/exactly the same in all 2,000 runs/);
});

test('printed text counts only where it is compared, and must go with the returned value', () => {
  const says = (face, result) => gave(result, { printed: `You rolled ${face}\n` });
  const honest = (r) => ((face) => says(face, face))(die(r));
  const twice = (r) => says(die(r), die(r));
  expect(odds(honest, twice).status).toBe('passed');
  expect(odds(honest, twice, { comparison: { prints: true } }).status).toBe('wrong');
  const shouts = (r) => printed(`ROLLED  ${die(r)}`);
  expect(odds((r) => printed(`Rolled ${die(r)}`), shouts, { comparison: { prints: 'loose' } }).status).toBe('passed');
});

test('one crash fails with its own status, but one unseen outcome or throw proves nothing', () => {
  const fair = tally((r) => gave(die(r)), 'fair', 1000);
  const once = (observation) => flat(judgeOdds(termsOf(), callWith(), fair, [...fair, [observation, 1]], 1)).status;
  expect(once(ended(threw('TypeError', 'x is undefined', 'engine')))).toBe('runtime-error');
  expect(once(ended({ kind: 'stopped', limit: 'steps' }))).toBe('limit-exceeded');
  expect(once(ended({ kind: 'missing', name: 'f' }))).toBe('missing');
  expect(once(gave(7))).toBe('passed');
  expect(once(ended(threw('Error')))).toBe('passed');
});

test('throws are outcomes with odds of their own', () => {
  const flaky = (rate, name) => (r) => (r() < rate ? ended(threw(name, name)) : gave(1));
  expect(odds(flaky(0.3, 'Error'), flaky(0.3, 'RangeError'), { comparison: { errorType: true } }).status).toBe(
    'passed',
  );
  expect(odds(flaky(0.3, 'RangeError'), flaky(0.3, 'Error'), { comparison: { errorType: true } }).status).toBe('wrong');
  expect(odds(flaky(0.3, 'Error'), flaky(0.6, 'Error')).status).toBe('wrong');
  expect(odds(flaky(0, 'Error'), flaky(0.1, 'Error')).status).toBe('runtime-error');
});

test("a class's calls are compared together", () => {
  const rolls = (faces) =>
    gave(undefined, {
      moments: [undefined, ...faces].map((face) => ({ ...gave(face), observed: [], printedLength: 0 })),
    });
  const actions = upTo(2).map(() => ({ kind: 'call', method: 'roll', args: [] }));
  const input = { call: { kind: 'class', args: [], actions }, seed: 0 };
  const fair = (r) => rolls([die(r), die(r)]);
  expect(odds(fair, fair, { input }).status).toBe('passed');
  expect(odds(fair, (r) => rolls(Array(2).fill(die(r))), { input }).status).toBe('wrong');
});
