import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText } from '../../harness/model/plain-text.js';
import { align } from '../../harness/report/difference/align.js';
import { caseDifference } from '../../harness/report/difference/case-difference.js';
import { report } from './made-up.js';

/** Both sides, with what is marked in guillemets. */
function marked(expected: string, got: string) {
  const rows = caseDifference(report({ expected, got }), true);
  return (['expected', 'got'] as const).map((side) =>
    rows
      .map((row) => row[side]?.map(({ text, kind }) => (kind === 'changed' ? `«${text}»` : text)).join('') ?? '')
      .join('\n'),
  );
}

test.each([
  ['[1, 2, 3]', '[1, 5, 3]', '[1, «2», 3]', '[1, «5», 3]'],
  ["['a', 'b']", "['b', 'a']", "[«'a'», «'b'»]", "[«'b'», «'a'»]"],
  ['30', "'30'", '30', "«'»30«'»"],
  ["['a', 'b', 'c']", "['a', 'c']", "['a', «'b', »'c']", "['a', 'c']"],
  ['a b', 'a  b', 'a b', 'a «·»b'],
  ['a b', 'a\tb', 'a«·»b', 'a«→»b'],
  ['a b', 'a\u00a0b', 'a«·»b', 'a«\\u00A0»b'],
  ['ab!', 'ab\u200d!', 'ab!', 'ab«\\u200D»!'],
  ['é', 'e\u0301', '«\\u00E9»', '«e\\u0301»'],
  ['You have won', 'You lost it', 'You «have won»', 'You «lost it»'],
  ['a\nb', 'a\n\nb', 'a\n\nb', 'a\n«↵»\nb'],
  ['a\nb\nc', 'a\nc', 'a\n«b»\nc', 'a\n\nc'],
  ['hello', '', 'hello', '(nothing)'],
])('%j against %j', (expected, got, ...shown) => {
  expect(marked(expected, got)).toEqual(shown);
});

test('a long text is cut, but never at its difference', () => {
  const lines = Array.from({ length: 5_000 }, (_, at) => `line ${at}`);
  const [, tall] = marked(lines.join('\n'), lines.with(4_000, 'line x').join('\n'));
  expect(tall).toMatch(/^… 3,997 matching lines\n(.*\n){3}line «x»\n(.*\n){3}… 996 matching lines$/);
  const [, wide] = marked(lines.join(), lines.with(4_000, 'line x').join());
  expect(wide).toMatch(/^….{40}«x».{40}…$/);
});

test('a long run of extra lines is counted', () => {
  expect(marked('a', `a${'\nmore'.repeat(100)}`)[1]).toBe(`a${'\n«more»'.repeat(12)}\n… 88 more lines`);
});

test('texts that have nothing in common give a report of bounded size', () => {
  const text = (step: number, gap: string) => Array.from({ length: 50_000 }, (_, at) => (at * step) % 9_973).join(gap);
  for (const gap of [' ', '\n']) expect(marked(text(7, gap), text(11, gap)).join().length).toBeLessThan(2_000);
});

test('lining up loses nothing, and calls only equal stretches the same', () => {
  const items = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 150, size: 'max' });
  const property = fc.property(items, items, (expected, got) => {
    const stretches = align(expected, got);
    expect(stretches.flatMap((stretch) => stretch.expected)).toEqual(expected);
    expect(stretches.flatMap((stretch) => stretch.got)).toEqual(got);
    for (const stretch of stretches.filter(({ same }) => same)) expect(stretch.got).toEqual(stretch.expected);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('plain text spells out what would steer a terminal, and keeps names and emoji', () => {
  expect(plainText('\x1b[31m\0\r\x9b\u202e\u200b\ud800')).toBe('\\x1B[31m\\x00\\r\\x9B\\u202E\\u200B\\uD800');
  expect(plainText('Zoë\t李\n👩‍💻')).toBe('Zoë\t李\n👩‍💻');
});
