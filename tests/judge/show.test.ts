import fc from 'fast-check';
import { expect, test } from 'vitest';
import { showCall, showValue } from '../../harness/model/show.js';
import { instance, raw, toValue } from './support.js';

const show = (js) => showValue(toValue(js));

test.each([
  [['$', '-'], "['$', '-']"],
  [{ a: 1, 'b c': [null, undefined], ['__proto__']: {} }, "{ a: 1, 'b c': [null, undefined], ['__proto__']: {} }"],
  [new Map([['a', new Set([1n])]]), "new Map([['a', new Set([1n])]])"],
  [[-0, NaN, new Date(0), /a/g], "[-0, NaN, new Date('1970-01-01T00:00:00.000Z'), /a/g]"],
  ["it's\n\u001b[2J\u00a0\u200b\u202eé😀", "'it\\'s\\n\\u001b[2J\\u00a0\\u200b\\u202eé😀'"],
  [instance({ x: 1 }, { size: 2 }), 'Thing { x: 1, size: 2 }'],
  [raw({ kind: 'expression', code: '(x) => x * 2' }), '(x) => x * 2'],
])('a value is shown as TypeScript: %#', (js, text) => expect(show(js)).toBe(text));

test('what is shown can be pasted', () => {
  const anything = fc.anything({
    withMap: true,
    withSet: true,
    withBigInt: true,
    withDate: true,
    withTypedArray: true,
    stringUnit: 'binary',
    maxDepth: 2,
    maxKeys: 3,
  });
  const pastes = (js) => {
    const text = show(js);
    fc.pre(!text.includes('…'));
    expect(toValue(new Function(`return ${text}`)())).toEqual(toValue(js));
  };
  fc.assert(fc.property(anything, pastes), { seed: 1, numRuns: 300 });
});

test('no value is shown at more than a few KB', () => {
  const many = (item) => Array(100_000).fill(item);
  const nest = (wrap) => Array.from({ length: 1_100 }).reduce(wrap, 1);
  const long = 'x'.repeat(100_000);
  const huge = [
    many(1),
    many(long),
    '\0'.repeat(100_000),
    { kind: 'object', className: long, fields: many([long, long]) },
    { kind: 'error', name: long, message: long },
    { kind: 'bigint', text: '9'.repeat(100_000) },
    nest((inner) => [inner, long]),
    nest((inner) => ({ kind: 'map', entries: [[inner, long]] })),
    nest((inner) => ({ kind: 'object', fields: [['next', inner]] })),
  ];
  for (const value of huge) expect(showValue(value).length).toBeLessThan(5_000);
});

test('a long argument leaves room for the others', () => {
  const call = showCall({ kind: 'function', name: 'find' }, { kind: 'function', args: [Array(50_000).fill(1), 7] });
  expect(call).toMatch(/^find\(\[1, 1, .*more items \*\/\], 7\)$/);
});

test("a class's case is shown as lines of code", () => {
  const actions = [
    { kind: 'call', method: 'put', args: ['a', 1] },
    { kind: 'wait', ms: 1500 },
    { kind: 'get', member: 'size' },
  ];
  expect(showCall({ kind: 'class', name: 'LRUCache' }, { kind: 'class', args: [2], actions })).toBe(
    "const lruCache = new LRUCache(2);\nlruCache.put('a', 1);\n// wait 1500 ms\nlruCache.size;",
  );
  expect(showCall({ kind: 'class', name: 'Switch' }, { kind: 'class', args: [], actions: [] })).toBe(
    'const instance = new Switch();',
  );
});
