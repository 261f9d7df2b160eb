import { expect, test } from 'vitest';
import type { TypeShape } from '../../harness/model/signature.js';
import { UNDEFINED, valueFromJson, type Value } from '../../harness/model/value.js';
import { wrongResult } from '../../harness/play/page/wrong-result.js';

const [number, string]: TypeShape[] = [{ kind: 'number' }, { kind: 'string' }];
const point: TypeShape = {
  kind: 'object',
  fields: [
    { name: 'x', type: number, optional: false },
    { name: 'label', type: string, optional: true },
  ],
};
const orNull: TypeShape = { kind: 'union', options: [{ kind: 'null' }, { kind: 'literal', value: 0 }] };

const CASES: [wanted: string, type: TypeShape, right: Value[], wrong: Value[]][] = [
  ['a number', number, [0, { kind: 'number', text: 'Infinity' }], ['1', null, UNDEFINED]],
  ['`0` or `null`', orNull, [null, 0, { kind: 'number', text: '-0' }], [UNDEFINED, false, '0']],
  ['an array of the type `(0 | null)[]`', { kind: 'array', items: orNull }, [[], [0, null]], [[0, 1], '0']],
  [
    'an array of the type `[number, string]`',
    { kind: 'tuple', items: [number, string] },
    [[1, 'a']],
    [[1], ['a', 1], [1, 'a', 2]],
  ],
  [
    'a value of the type `{ x: number; label?: string }`',
    point,
    [valueFromJson({ x: 1, more: 2 }), { kind: 'object', className: 'Point', fields: [], getters: [['x', 1]] }],
    [valueFromJson({ X: 1 }), valueFromJson({ x: 1, label: null }), [1]],
  ],
  ['a value of the type `Set<number>`', { kind: 'set', items: number }, [{ kind: 'set', items: [1] }], [[1]]],
  [
    'a value of the type `Map<string, number>`',
    { kind: 'map', keys: string, values: number },
    [{ kind: 'map', entries: [['a', 1]] }],
    [{ kind: 'map', entries: [[1, 1]] }, valueFromJson({ a: 1 })],
  ],
  [
    'a value of the type `Record<string, number>`',
    { kind: 'record', keys: string, values: number },
    [valueFromJson({ a: 1 })],
    [valueFromJson({ a: '1' })],
  ],
];

test.each(CASES)('a result must be %s', (wanted, type, right, wrong) => {
  const check = (value: Value) => wrongResult({ name: 'f', args: [1] }, value, type)?.message;
  expect(right.map(check)).toEqual(right.map(() => undefined));
  for (const value of wrong) expect(check(value).split(', but it should return ')[1]).toBe(`${wanted}.`);
});
