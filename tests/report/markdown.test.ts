import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { plainLine } from '../../harness/model/plain-text.js';
import { studentView } from '../../harness/model/student-view.js';
import { inline } from '../../harness/report/markdown-text.js';
import { classMarkdownParts, joinParts, studentMarkdown, studentMarkdownParts } from '../../harness/report/markdown.js';
import { classOf, dispute, failed, right, student, studentSaying, unrulyText, wrong } from './made-up.js';

// As permissive as the platforms: HTML and bare addresses count.
const parser = new MarkdownIt({ html: true, linkify: true });
const viewOf = (one: ReturnType<typeof student>) => studentView(classOf([one]), one);

const ada = student(
  's001',
  [
    right('add'),
    wrong('double', [
      failed({
        message: 'The answer of `double` is too large.',
        hint: 'Check the sum.',
        place: { file: 'answer.ts', line: 2 },
      }),
      failed({}, { name: 'Negative numbers', hidden: true }),
    ]),
  ],
  { name: 'Ada Lovelace', adjustments: [{ kind: 'late', change: -0.1, reason: 'One day late, at 10% a day.' }] },
);

test("a student's report", () => {
  expect(studentMarkdown(viewOf(ada))).toMatchInlineSnapshot(`
    "# Lab: 0.9 / 2

    Report for Ada Lovelace (\`s001\`).

    Raw mark: 1 / 2, with these adjustments:

    - **-0.1**: One day late, at 10% a day.

    ## ✓ add: 1 / 1

    Correct. 1 of 1 test passed.

    ## ✗ double: 0 / 1

    Wrong answer. 0 of 2 tests passed.

    **Failed:** Example 1

    \`\`\`text
    Test      double(2)
    Expected  4
              ^
    Got       5
              ^
    \`\`\`

    \`answer.ts:2\`: The answer of \`double\` is too large.

    **Hint:** Check the sum.

    **Also failed**

    - Negative numbers
    "
  `);
});

test('its parts are the heading and one for each question', () => {
  const { heading, parts } = studentMarkdownParts(viewOf(ada));
  expect(parts.map((part) => part.split('\n')[0])).toEqual(['## ✓ add: 1 / 1', '## ✗ double: 0 / 1']);
  expect(`${[heading, ...parts].join('\n\n')}\n`).toBe(studentMarkdown(viewOf(ada)));
});

test("a student's text changes no structure, mentions nobody and starts no line", () => {
  const structureOf = (markdown: string) => parser.parse(markdown, {}).map(({ type }) => type);
  const ordinary = structureOf(studentMarkdown(viewOf(studentSaying('word'))));
  const property = fc.property(unrulyText, (text) => {
    fc.pre(text.trim() !== '');
    const markdown = studentMarkdown(viewOf(studentSaying(text)));
    expect(structureOf(markdown)).toEqual(ordinary);
    expect(markdown).not.toMatch(/^\/|[^\P{Cc}\n]/mu);
    expect(markdown.match(/^(`{3,}|~{3,})/gm)).toHaveLength(2);
    for (const { type, content } of parser.parse(markdown, {}).flatMap(({ children }) => children ?? [])) {
      expect(['text', 'code_inline', 'strong_open', 'strong_close']).toContain(type);
      if (type === 'text') expect(content).not.toMatch(/[@#<$]|!\d/);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('of many failing cases a few are shown, and the counterexample is one', () => {
  const tests = [1, 2, 3, 4, 5].map((n) => failed({ call: `double(${n})` }));
  const markdown = studentMarkdown(
    viewOf(student('s001', [wrong('double', tests, { counterexample: tests[4]!.report })])),
  );
  expect(markdown.match(/double\(\d\)/g)).toEqual(['double(1)', 'double(2)', 'double(5)']);
});

test('words that are more than words are set as code', () => {
  expect(inline("It was ['-', '$'], so ask @ada: see `a b`, and <=.")).toBe(
    "It was `['-', '$']`, so ask `@ada`: see `a b`, and `<=`.",
  );
});

test('text that was made safe still reads the same', () => {
  const bare = (text: string) => text.replace(/[`\u02cb\s]/g, '');
  const property = fc.property(unrulyText, (text) => {
    const read = parser.parseInline(inline(text), {}).flatMap(({ children }) => children ?? []);
    expect(bare(read.map(({ content }) => content).join(''))).toBe(bare(plainLine(text)));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('the class summary names no student and shows no test', () => {
  const disputes = [dispute('double', ['s001', 's002', 's003'])];
  const results = classOf([ada, { ...ada, id: 's002' }, { ...ada, id: 's003' }], { disputes });
  const markdown = joinParts(classMarkdownParts(results));
  expect(markdown).toContain('| double | 0 of 3 (0%) | 0 / 1 |');
  expect(markdown).toContain('much of the class fails only a random test of `double`');
  expect(markdown).not.toMatch(/s00|Ada|double\(2\)/);
});
