import { expect, test } from 'vitest';
import { digestOf, shortDigestOf } from '../../harness/files/digest.js';

test("the digest of a submission's files is the one that Gradescope's stored attempts hold", () => {
  expect(digestOf([{ path: 'solution.ts', text: 'const é = 1;\n' }])).toBe(
    '9d3d1c837f0bb818698830ef3688c2649712a1ca2e6d4a9e1fe3585cbd2bd642',
  );
});

test('the short digest is the one that results.json holds for a question', () => {
  expect(shortDigestOf({ id: 'sum', marks: 2 })).toBe('fa30069e54399eef7fa85e3447c0dc7a');
});
