import { expect, test } from 'vitest';
import { studentView } from '../../harness/model/student-view.js';
import { questionText } from '../../harness/report/export/view-text.js';
import { studentHtml } from '../../harness/report/html/student-html.js';
import { studentMarkdown } from '../../harness/report/markdown.js';
import { precheckText } from '../../harness/report/terminal/precheck-text.js';
import { classOf, failed, student, wrong } from './made-up.js';

const failingLine = {
  file: 'lab.test.ts',
  line: 10,
  firstLine: 9,
  lines: ["\tit('turns down near misses', () => {", '\t\texpect(isCode(`<b>`)).toBeFalsy();'],
};

function renderings(hidden) {
  const question = wrong('code', [failed({ failingLine }, { kind: 'suite', hidden })]);
  const results = classOf([student('s001', [question])]);
  const view = studentView(results, results.students[0]);
  const precheck = { assignment: 'lab', passed: false, hiddenTests: {}, diagnostics: [], questions: [question] };
  return [studentHtml(view), studentMarkdown(view), questionText(view.questions[0]), precheckText(precheck)];
}

test("every report marks a suite's failing line", () => {
  const [html, ...texts] = renderings(false);
  expect(html).toContain('<i>&gt; 10 | </i>  expect(isCode(`&lt;b&gt;`)).toBeFalsy();');
  for (const text of texts) {
    expect(text).toMatch(/Failed at lab.test.ts:10\n +9 \| it\('turns.*\n +> 10 \| {3}expect\(isCode\(`<b>`\)\)/);
  }
});

test('no report has the line of a hidden test', () => {
  for (const text of renderings(true)) expect(text).not.toContain('isCode');
});
