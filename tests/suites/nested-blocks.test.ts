import { expect, test } from 'vitest';
import { publicSuites } from '../../harness/compile/starter/public-code.js';
import { wordsIn } from '../../harness/compile/suite-syntax.js';
import { parse } from '../../harness/compile/syntax.js';

const suite = {
  path: 'lab.test.ts',
  text: `import { describe, expect, it, beforeEach } from 'vitest';
import { dec, inc, zero } from './lab';
const topSecret = [901];
describe('Lab', () => {
  const shown = [5, 6];
  const localSecret = [902];
  let start;
  const check = (n) => it('counts down', () => expect(dec(n)).toBe(n - 1));
  beforeEach(() => { start = 1; });
  it('is direct', () => expect(zero()).not.toBe(903)); // 904 is the trap.
  describe('inc', () => {
    it('adds', () => expect(inc(shown[0] + start)).toBe(7));
  });
  check(905);
  describe('dec', () => {
    it('subtracts', () => expect(dec(topSecret[0] + localSecret[0])).toBe(906));
  });
});
describe('inc', () => it('is another block', () => expect(inc(907)).toBeTruthy()));
`,
};

const settings = { compilerOptions: {}, provide: [], support: [], packages: [], packageEntries: [] };

function kitOf(text: string, describe: string | string[]) {
  const suites = [{ file: suite.path, describe, example: true }];
  const files = [{ ...suite, text }];
  return publicSuites({ files, settings, solutionFiles: ['lab.ts'], suites, keeping: 'related' });
}

test.each([[['Lab', 'inc']], ['Lab > inc']])('a kit holds the block %j and nothing of the others', (describe) => {
  const { files, unsplit } = kitOf(suite.text, describe);
  expect(files[0]!.text.replace(/\s+/g, ' ')).toBe(
    "import { describe, expect, it, beforeEach } from 'vitest'; import { inc } from './lab'; " +
      "describe('Lab', () => { const shown = [5, 6]; let start; beforeEach(() => { start = 1; }); " +
      "describe('inc', () => { it('adds', () => expect(inc(shown[0] + start)).toBe(7)); }); }); ",
  );
  expect(unsplit).toEqual([]);
});

test('values that a nested example shares with hidden tests are pointed out', () => {
  const { unsplit } = kitOf(suite.text.replace('topSecret[0] +', 'shown[1] +'), ['Lab', 'inc']);
  expect(unsplit).toEqual([{ file: 'lab.test.ts', line: 5 }]);
});

test('a nested block does not need the names that only its neighbours use', () => {
  const needs = (block: string) => ['inc', 'zero'].filter((name) => wordsIn(parse(suite), block).has(name));
  expect(['Lab > inc', 'Lab > dec', 'Lab'].map(needs)).toEqual([['inc'], [], ['inc', 'zero']]);
});
