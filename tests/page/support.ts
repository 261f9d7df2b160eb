import { afterAll } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { LocalEngine } from '../../harness/engine/local-engine.js';
import { type Class, makeCourse } from '../support/marks.js';

type Files = Record<string, string>;

/** A page of one script. */
export const pageOf = (body: string, script: string): Files => ({
  'index.html': `<!doctype html>\n${body}\n<script type="module" src="main.js"></script>`,
  'main.ts': `const $ = (id: string) => document.getElementById(id) as HTMLInputElement;\n${script}`,
});

const COUNTER = '<button id="add">Add</button> <button id="reset">Reset</button> <p id="count">0</p>';

/** A counter whose Add button runs this code, which stands on line 4 of main.ts. */
export const counter = (onAdd = 'show(count + 1);', body = COUNTER) =>
  pageOf(
    body,
    `let count = 0;
    const show = (next: number) => { $('count').textContent = String((count = next)); };
    $('add')?.addEventListener('click', () => { ${onAdd} });
    $('reset')?.addEventListener('click', () => show(0));`,
  );

export const ADD = ['click', '#add'];

/** One engine, and so one browser, for all the tests of a file. */
export function pageMarker() {
  const engine = new LocalEngine();
  afterAll(() => engine.close());
  return async (question: object, reference: Class['reference'], settings?: object) => {
    const questions = { q: { page: 'index.html', ...question } };
    const course = makeCourse({ settings, questions, reference, students: {} });
    const plan = await engine.prepare(await readAssignment(course, 'work'));
    const mark = async (files: Files) => {
      const submission = { id: 's001', files: Object.entries(files).map(([path, text]) => ({ path, text })) };
      return (await engine.mark(plan, submission)).questions[0]!;
    };
    return { plan, mark };
  };
}
