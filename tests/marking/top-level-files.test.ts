import { expect, test } from 'vitest';
import { gradeCourse, makeCourse } from '../support/marks.js';

const twice = 'export const twice = (n: number) => 2 * n;';
const read = "require('node:fs').readFileSync('words.txt', 'utf8')";

test("a top level may read a test's files, whatever other tests have, and cannot pass them on", async () => {
  const { lost, page } = await gradeCourse(
    makeCourse({
      questions: {
        // It comes first, and has no file to read.
        'a-twice': { function: 'twice', tests: [{ args: [1], example: true }] },
        'b-count': { function: 'count', tests: [{ args: [], files: { 'words.txt': 'hidden words' } }] },
      },
      reference: { 'words.ts': `${twice}\nexport const count = () => ${read}.length;` },
      students: {
        early: `${twice}\nconst text = ${read};\nexport const count = () => text.length;`,
        prying: `${twice}\nexport const count = () => 0;\nlet text;\ntry { text = ${read}; } catch {}\nif (text) throw new Error(text);`,
      },
    }),
  );
  expect([lost('early'), lost('prying')]).toEqual([{}, { 'b-count': 'wrong' }]);
  expect(page('prying') + page('prying', 'html')).not.toContain('hidden words');
});
