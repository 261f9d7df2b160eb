import fc from 'fast-check';
import { expect, it } from 'vitest';
import { annotations } from '../../harness/publish/annotations.js';
import { locator } from '../../harness/publish/checkout.js';
import { fitComment, studentComment } from '../../harness/publish/comment.js';
import { classOf, studentSaying, unrulyText } from '../report/made-up.js';
import { makeFolder } from '../support/folders.js';

const RUNS = { seed: 1, numRuns: 200 };

function commentSaying(text: string) {
  const author = studentSaying(text);
  return studentComment(classOf([author]), author, true);
}

it('makes each annotation one command, with no properties but ours', () => {
  fc.assert(
    fc.property(unrulyText, (text) => {
      const said = `${text},line=9::`;
      const lines = annotations(commentSaying(said).view!, (file) => file);
      expect(lines).toHaveLength(2);
      for (const line of lines) {
        expect(line).toMatch(/^::(error|warning) title=[^,:]*,file=[^,:]*,line=1::.*$/);
        expect(line).not.toContain('##[');
      }
    }),
    RUNS,
  );
});

it('fits any report into any room, with its marker and no open fence', () => {
  fc.assert(
    fc.property(unrulyText, fc.integer({ min: 400, max: 2500 }), (text, bytes) => {
      const comment = commentSaying(text);
      const body = fitComment(comment, bytes);
      expect(Buffer.byteLength(body)).toBeLessThanOrEqual(bytes);
      expect(body.startsWith(`${comment.marker}\n`)).toBe(true);
      expect(body.includes(comment.parts[0]!)).toBe(!body.includes('was cut here'));
      expect((body.match(/^```/gm) ?? []).length % 2).toBe(0);
    }),
    RUNS,
  );
});

it("finds a moved file in a student's own checkout, and never takes another for it", () => {
  const checkout = makeFolder({
    'src/a.ts': "import './lib/B';\n",
    'old/a.ts': 'an earlier try\n',
    'reference/lab/b.ts': 'the same\n',
    'submissions/lab/s002/b.ts': 'the same\n',
  });
  const files = [
    { path: 'a.ts', text: "import './b';\n" },
    { path: 'b.ts', text: 'the same\n' },
  ];
  const locate = locator({ checkout, course: checkout, submissions: 'download.zip', student: { id: 's001', files } });
  expect([locate('a.ts'), locate('b.ts')]).toEqual(['src/a.ts', undefined]);
});
