import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

const name = '=1+1 <b>Bo</b> **@all** ##[error]';
const output = '<b>Hi</b>\n```\n/merge\n::error::\x1b[2J';

test("a student's name, code and output arrive as text in every report, and a hidden test in none of theirs", async () => {
  const course = makeFolder({
    'questions/lab/greet.json': {
      function: 'greet',
      tests: [{ args: ['Ada'], example: true }, { args: ['HIDDEN_INPUT'] }],
    },
    'reference/lab/greet.ts': 'export function greet(name: string) { console.log(`Hello, ${name}`); }',
    'submissions/lab/s001/greet.ts': `// </code><b>\nfunction greet(name: string) { console.log(${JSON.stringify(output)} + name); }`,
    'roster.csv': `id,name\ns001,${name}\n`,
  });
  const env = { CI: 'true', FORCE_COLOR: undefined, NO_COLOR: undefined };
  const [graded, prechecked] = await Promise.all([
    seedmark(['grade', 'lab', '--roster', 'roster.csv'], { cwd: course, env }),
    seedmark(['precheck', 'submissions/lab/s001'], { cwd: course, env }),
  ]);
  const read = (path: string) => readFileSync(join(course, 'reports/lab', path), 'utf8');

  expect(graded).toMatchObject({ code: 0, stdout: expect.stringMatching(/s001 +0 \/ 1 +✗ +=1\+1 <b>Bo/), stderr: '' });
  expect(prechecked).toMatchObject({ code: 1, stdout: expect.stringContaining('\\x1B[2JAda') });
  for (const { stdout } of [graded, prechecked]) expect(stdout).not.toMatch(/[^\P{Cc}\n]|^\s*::|##\[|HIDDEN_INPUT/mu);

  const rendered = new MarkdownIt({ html: true }).render(read('students/s001.md'));
  for (const html of [read('index.html'), read('students/s001.html'), rendered]) {
    expect(html).toContain('&lt;b&gt;Bo&lt;/b&gt;');
    expect(html).not.toContain('<b>');
  }
  // One block is the case, and the other is its trace.
  expect(rendered.match(/<pre>/g)).toHaveLength(2);
  expect(parse(read('marks.csv'), { bom: true })[1]![1]).toBe(`'${name}`);

  expect(read('results.json')).toContain('HIDDEN_INPUT');
  expect(read('students/s001.html') + rendered).not.toContain('HIDDEN_INPUT');
});
