import { expect, test } from 'vitest';
import { studentView } from '../../harness/model/student-view.js';
import { studentMarkdown } from '../../harness/report/markdown.js';
import { studentPage } from '../../harness/report/student-page.js';
import { classOf, failed, report, right, student, wrong } from './made-up.js';

const skipped = { kind: 'skipped', message: 'main() threw.', place: { file: 'answer.ts', line: 9 } } as const;
const ada = student('ada', [
  wrong('hidden', [failed({ call: 'SECRET_INPUT' }, { name: 'Large numbers', kind: 'fixed', hidden: true })], {
    skippedAtLoad: [skipped],
  }),
  wrong('random', [failed({ call: 'RANDOM_INPUT' }, { kind: 'random' })], { skippedAtLoad: [skipped] }),
  wrong('both', [failed({ call: 'RANDOM_INPUT' }, { kind: 'random' }), failed({ call: 'EXAMPLE_INPUT' })]),
  wrong('unlisted', [], { counterexample: report({ call: 'RANDOM_INPUT_2' }) }),
  right('faulty', { status: 'not-marked', mark: null, fault: { of: 'question', detail: 'SECRET_FAULT' } }),
]);
const results = classOf([ada, student('SECRET_STUDENT')], { seed: 'SECRET_SEED', notices: ['SECRET_NOTICE'] });

test('a student sees no hidden test, fault, seed, notice or other student, in any form', async () => {
  const view = studentView(results, ada);
  for (const text of [JSON.stringify(view), studentMarkdown(view), await studentPage(view)]) {
    expect(text).not.toContain('SECRET');
    for (const shown of ['Large numbers', 'RANDOM_INPUT', 'RANDOM_INPUT_2', 'EXAMPLE_INPUT'])
      expect(text).toContain(shown);
  }
});

test('release opens the hidden tests and nothing else', async () => {
  const view = studentView({ ...results, released: true }, ada);
  for (const text of [JSON.stringify(view), studentMarkdown(view), await studentPage(view)]) {
    expect(text.match(/SECRET_\w+/g)).toEqual(['SECRET_INPUT']);
  }
});

test('without counterexamples, only the cases of fixed tests are left', () => {
  const view = studentView(results, ada, { counterexamples: false });
  expect(JSON.stringify(view)).not.toMatch(/RANDOM_INPUT|SECRET/);
  expect(view.questions[2]!.counterexample?.call).toBe('EXAMPLE_INPUT');
});

test('a statement that was skipped at load is told once', () => {
  expect(studentView(results, ada).diagnostics).toEqual([skipped]);
});

test("an extension's due time replaces the class's", () => {
  expect(studentView({ ...results, due: 'Monday' }, { ...ada, due: 'Friday' }).due).toBe('Friday');
});
