import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCodebase } from '../../harness/compile/codebase.js';
import { valueNames } from '../../harness/compile/locate.js';

const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };

const functions = [
  'function first(xs: number[]) {\n  for (const x of xs) if (x > 0) return x;\n  return 0;\n}',
  'export const second = (text: string) => {\n  do text += `${text.length}`; while (text.length < 5);\n  return { text };\n};',
  'class Third {\n  #n = 0;\n  get n() {\n    return this.#n++ || [1, 2].map((x) => x * 2)[0];\n  }\n}',
];
const names = ['first', 'second', 'Third'];
const slip = fc.record({
  which: fc.nat(2),
  at: fc.nat(),
  cut: fc.nat(2),
  put: fc.constantFrom('', ...'{}()[]\'"`,;=<*', 'else', 'let'),
});

test('a slip in one function never stops the compiler, and leaves the others whole', () => {
  fc.assert(
    fc.property(slip, ({ which, at, cut, put }) => {
      const text = functions[which]!;
      const position = text.indexOf('\n') + 1 + (at % (text.lastIndexOf('\n') - text.indexOf('\n') - 3));
      const damaged = functions.with(which, text.slice(0, position) + put + text.slice(position + cut));
      const { files } = readCodebase([{ path: 'a.ts', text: damaged.join('\n\n') }], settings, { traceBranches: true });
      const broken = files[0]!.broken.map(({ name }) => name);
      const whole = valueNames(files)
        .map(({ name }) => name)
        .filter((name) => !broken.includes(name));
      expect(whole).toEqual(expect.arrayContaining(names.toSpliced(which, 1)));
    }),
    { seed: 1, numRuns: 300 },
  );
});
