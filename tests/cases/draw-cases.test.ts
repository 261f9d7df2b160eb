import { Ajv2020 } from 'ajv/dist/2020.js';
import { describe, expect, test } from 'vitest';
import { describeRecipe } from '../../harness/cases/recipe.js';
import { drawTest } from './instructor.js';

const integer = (minimum, maximum) => ({ type: 'integer', minimum, maximum });
const distinctCount = (items) => new Set(items.map((item) => JSON.stringify(item))).size;

describe('schemas', () => {
  test.each([
    { type: 'number', minimum: -1.5, maximum: 0.25 },
    { type: 'integer', minimum: 0.5, maximum: 300.5 },
    { type: 'integer', maximum: -500 },
    { type: ['string', 'null', 'boolean'], minLength: 2, maxLength: 4 },
    { type: 'array', items: integer(1, 6), minItems: 6, maxItems: 6, uniqueItems: true },
    {
      type: 'array',
      prefixItems: [{ const: 'x' }, integer(0, 9)],
      items: { enum: [null, [1], { a: 2 }] },
      maxItems: 5,
    },
    { type: 'object', properties: { name: { type: 'string' }, tags: { type: 'array', items: { type: 'boolean' } } } },
    { oneOf: [integer(0, 50), { type: 'string', minLength: 1 }] },
    ...[
      '^[A-Z][a-z]{2,5}( [A-Z][a-z]+)*$',
      '^(\\d{1,3}\\.){3}\\d{1,3}$',
      '^(cat|dog)s?-[^a-z\\s]\\w$',
      '^(?<x>[a-z]{2})-\\k<x>$',
      '^(?=.*\\d)(?!0)[a-z0-9]{4}$',
      '^[α-ω😀]+\\p{Lu}$',
    ].map((pattern) => ({ type: 'string', pattern })),
    { type: 'string', pattern: '^[ab]+$', minLength: 20, maxLength: 22 },
    { type: 'string', pattern: 'x\\d', minLength: 5 },
  ])('gives 60 distinct values that ajv accepts for %j', async (schema) => {
    const { inputs } = await drawTest({ args: [schema], count: 60 });
    const isValid = new Ajv2020({ strict: false }).compile(schema);
    expect(inputs.filter(([value]) => !isValid(value))).toEqual([]);
    expect(distinctCount(inputs)).toBe(60);
  });

  test('what a seed yields never changes', async () => {
    const { cases } = await drawTest({ args: [integer(1, 99), { type: 'string', maxLength: 4 }], count: 6 });
    expect(cases.map(({ input }) => JSON.stringify([input.call.args, input.seed]))).toMatchInlineSnapshot(`
      [
        "[[1,""],651915764]",
        "[[99,"    "],1291836995]",
        "[[62,"WD "],2082812918]",
        "[[1,"zaza"],1857586771]",
        "[[68,"acc"],1259955494]",
        "[[99,""],47187227]",
      ]
    `);
  });

  test('boundaries come first, and then each corner', async () => {
    const { inputs } = await drawTest({ args: [integer(-1e6, 1e6), integer(5, 1e6)], count: 15 });
    expect(inputs.slice(0, 3).join(' ')).toBe('-1000000,5 1000000,1000000 0,5');
    expect(inputs).toEqual(
      expect.arrayContaining([
        [-1e6, 1e6],
        [1e6, 5],
        [-999999, 6],
        [999999, 999999],
        [1, 5],
      ]),
    );
  });

  test('a schema that nothing fits is refused', async () => {
    const args = [{ type: 'string', pattern: '^a$', minLength: 3 }];
    await expect(drawTest({ args })).rejects.toThrow(/^q.json:7 {2}None of \d+ draws fitted "args"/);
  });

  test('the bounds that a schema leaves open are described', async () => {
    const { recipe } = await drawTest({ args: [{ type: 'array', items: { type: 'integer' } }], where: () => true });
    expect(describeRecipe(recipe)).toBe(
      'argument 1: an array of 0 to 10 items, each (an integer from -100 to 100)\nonly where isValid is true',
    );
  });
});

describe('streams', () => {
  const args = [integer(0, 1e9)];
  const inputsOf = async (options) => (await drawTest({ args, count: 40, ...options })).cases.map(({ input }) => input);

  test('adding a test, or raising the count, moves no case', async () => {
    const before = [{ kind: 'fixed' }, { kind: 'random', source: { kind: 'schema', args: [integer(1, 2)] } }];
    expect(await inputsOf({ before })).toEqual(await inputsOf({}));
    expect((await inputsOf({ count: 90 })).slice(0, 40)).toEqual(await inputsOf({}));
  });

  test('another seed, or a twin test, draws other cases', async () => {
    const twin = { kind: 'random', source: { kind: 'schema', args } };
    const all = [await inputsOf({}), await inputsOf({ seed: 'other' }), await inputsOf({ before: [twin] })];
    expect(distinctCount(all.map((inputs) => inputs[3].call))).toBe(3);
    expect(distinctCount(all.flat().map(({ seed }) => seed))).toBe(120);
  });
});

describe('small domains', () => {
  const signs = { type: 'array', items: { enum: ['$', '-'] } };

  test.each([
    { generator: (draw) => ({ args: [draw.shuffle([...'$$$$-----'])] }) },
    {
      args: [{ ...signs, minItems: 9, maxItems: 9 }],
      where: (strip) => strip.filter((sign) => sign === '$').length === 4,
    },
    { args: [{ ...signs, minItems: 1, maxItems: 6 }] },
  ])('all 126 inputs come up (%#)', async (source) => {
    for (const [seed, count] of [
      ['a', 126],
      ['b', 126],
      ['c', 500],
    ]) {
      const { inputs, warnings } = await drawTest({ ...source, seed, count });
      expect([inputs.length, distinctCount(inputs), warnings]).toEqual([126, 126, []]);
    }
  });

  test('a generator with few inputs ends soon, with a warning', async () => {
    const { cases, warnings, trips } = await drawTest({ generator: (draw) => ({ args: [draw.int(1, 3)] }) });
    expect(cases).toHaveLength(3);
    expect(warnings).toEqual([expect.stringContaining('The generator make yields only 3 distinct inputs')]);
    expect(trips.count).toBeLessThan(6);
  });

  test('a subject that uses its seed gets its count of seeds, unless its odds are compared', async () => {
    const options = {
      args: [],
      count: 30,
      reference() {
        return this.seed % 6;
      },
    };
    const { cases, warnings } = await drawTest(options);
    expect([distinctCount(cases.map(({ input }) => input.seed)), warnings]).toEqual([30, []]);
    expect(await drawTest({ ...options, chance: true })).toMatchObject({ cases: { length: 1 }, warnings: [] });
  });

  test('cases that all have one answer get a warning', async () => {
    const { warnings } = await drawTest({ args: [integer(1, 1e6)], reference: (n) => n === 4242 });
    expect(warnings).toEqual([expect.stringContaining('All 100 cases of this random test have the same answer')]);
  });
});

describe('where, and inputs that the reference cannot answer', () => {
  const args = [integer(1, 1e9)];

  test('a condition that holds once in 500 draws is met in few round trips', async () => {
    const { inputs, trips } = await drawTest({ args, count: 50, where: (n) => n % 500 === 7 });
    expect(inputs.map(([n]) => n % 500)).toEqual(Array(50).fill(7));
    expect(trips.count).toBeLessThan(30);
  });

  test('a hopeless or broken condition is named', async () => {
    await expect(drawTest({ args, where: () => false })).rejects.toThrow('"where": isValid accepted none');
    await expect(drawTest({ args, where: (n) => n.no.such })).rejects.toThrow(
      /q.json:7 {2}isValid\(1\) failed: Cannot read/,
    );
  });

  test('an input on which the reference crashes is drawn again', async () => {
    const { inputs } = await drawTest({ args, reference: (n) => (n % 2 ? n : n.no.such) });
    expect(inputs.map(([n]) => n % 2)).toEqual(Array(100).fill(1));
    await expect(drawTest({ args, reference: (n) => n.no.such })).rejects.toThrow('On the first it threw TypeError');
  });
});

describe('generators', () => {
  const inputOf = async (test, kind) => (await drawTest({ generator: () => test, kind, count: 1 })).cases[0].input;

  test('each form of test becomes a case', async () => {
    expect(await inputOf({ args: [[{ $ts: 'x => x' }]], files: { 'a.txt': 'b' }, seed: 5 })).toEqual({
      call: { kind: 'function', args: [[{ kind: 'expression', code: 'x => x' }]] },
      files: { 'a.txt': 'b' },
      seed: 5,
    });
    expect((await inputOf({ code: 'solve(1)', stdin: undefined })).call).toEqual({ kind: 'code', code: 'solve(1)' });
    expect(await inputOf({ stdin: '1\n' }, 'program')).toMatchObject({ call: { kind: 'program' }, stdin: '1\n' });
    expect((await inputOf({ new: [2], calls: [['push', 1], { get: 'size' }, { wait: 5 }] }, 'class')).call).toEqual({
      kind: 'class',
      args: [2],
      actions: [
        { kind: 'call', method: 'push', args: [1] },
        { kind: 'get', member: 'size' },
        { kind: 'wait', ms: 5 },
      ],
    });
  });

  test.each([
    [undefined, 'function', 'returned nothing. It must return a test, such as { args: [...] }'],
    [[1, 2], 'function', 'returned an array. It must return a test'],
    [{ arg: [1] }, 'function', 'returned a test with the field "arg". Did you mean "args"?'],
    [{ args: 1 }, 'function', 'gave 1 as "args", which must be an array'],
    [{ args: [() => 1] }, 'function', 'put a function in an argument. Write its code instead'],
    [{ args: [1] }, 'program', 'returned { args }, but a test of a program is { stdin: "..." }'],
    [{ stdin: [1] }, 'program', 'gave an array as "stdin", which must be a string'],
    [{ new: [], calls: ['pop'] }, 'class', 'put a string in "calls"'],
    [{ args: [], seed: 0.5 }, 'function', 'gave 0.5 as "seed"'],
  ])('%j for a %s is refused', async (test, kind, message) => {
    await expect(inputOf(test, kind)).rejects.toThrow(`q.json:7  The generator make ${message}`);
  });

  test('a misuse of draw names the generator', async () => {
    await expect(drawTest({ generator: (draw) => draw.int(3, 1) })).rejects.toThrow(
      'The generator make failed: draw.int(3, 1)',
    );
  });
});
