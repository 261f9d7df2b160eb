import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAssignment } from '../../harness/assignment/read-assignment.js';
import { saveRubricItem } from '../../harness/course/edit-spec.js';
import { manualQuestions } from '../../harness/kinds/manual/index.js';
import { handMark } from '../../harness/model/hand-marking.js';
import { makeFolder, repository } from '../support/folders.js';

const itemsWorth = (...all: number[]) => all.map((marks, at) => ({ id: `${at}`, text: 'Text', marks }));
const markFor = (marks: number[], ...ticked: number[]) =>
  handMark({ ticked: ticked.map(String), lineComments: [] }, itemsWorth(...marks), 3);
const courseWith = (question: object | string) =>
  makeFolder({ 'questions/a/style.json': question, 'reference/a/a.ts': 'export const f = () => 1;' });

test('a rubric counts up from 0, or down from full marks if it has only deductions', () => {
  expect([markFor([2, 1, -1]), markFor([2, 1, -1], 0, 2), markFor([2, 1, -1], 2), markFor([2, 2], 0, 1)]).toEqual([
    0, 1, 0, 3,
  ]);
  expect([markFor([-1, -2.5, 0]), markFor([-1, -2.5, 0], 0), markFor([-1, -2.5, 0], 0, 1)]).toEqual([3, 2, 0]);
});

test("the guide's rubric gives the marks that the guide says", async () => {
  const guide = readFileSync(join(repository, 'docs/guides/marking.md'), 'utf8');
  const [{ rubric, marks }] = manualQuestions(
    await readAssignment(courseWith(/```json\n(.*?)```/s.exec(guide)[1]), 'a'),
  );
  const mark = handMark({ ticked: ['names', 'unused'], lineComments: [] }, rubric, marks);
  expect(guide).toContain(`ticking the first and the last item gives ${mark}.`);
});

test('a marking that no longer fits its question gives no mark', () => {
  expect([markFor([1], 1), markFor([]), handMark({ mark: 4, lineComments: [] }, [], 3)]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('a tick never moves a mark against its sign, or out of range', () => {
  const rubrics = fc.array(fc.tuple(fc.integer({ min: -4, max: 4 }), fc.boolean()), { minLength: 1 });
  const holds = fc.property(rubrics, (items) => {
    const marks = items.map(([worth]) => worth);
    const others = items.flatMap(([, isTicked], at) => (isTicked && at > 0 ? at : []));
    const [before, after] = [markFor(marks, ...others), markFor(marks, 0, ...others)];
    return after >= 0 && after <= 3 && (after - before) * marks[0] >= 0;
  });
  fc.assert(holds, { seed: 1 });
});

test.each([
  [{ manual: true, rubric: [...itemsWorth(1), ...itemsWorth(2)] }, 'Another item of the rubric has the id "0"'],
  [{ function: 'f', tests: [{ args: [] }], rubric: itemsWorth(1) }, '"rubric" needs a question of its own'],
  [{ manual: true, rubric: [{ id: 'a', text: 'Text' }] }, '"marks"'],
  [{ manual: true, rubric: ['Clear names'] }, 'rubric'],
  [{ manual: true, rubric: itemsWorth(...Array(21).fill(1)) }, '20'],
])('a faulty rubric is refused: %#', async (question, message) => {
  await expect(readAssignment(courseWith(question), 'a')).rejects.toThrow(message);
});

test.each(['{ "manual": true }', '\uFEFF{\r\n\t"manual": true // By hand.\r\n}', '{"manual": true, "rubric": []}'])(
  'items are added to and changed in %j',
  async (text) => {
    const course = courseWith(text);
    const read = async () => manualQuestions(await readAssignment(course, 'a'))[0];
    const [first, second] = itemsWorth(1, -2);
    const changed = { ...first, text: 'Say "why" // $&', marks: 0.5 };
    for (const item of [first, second, changed]) await saveRubricItem(course, await read(), item);
    expect((await read()).rubric).toEqual([changed, second]);
    expect(readFileSync(join(course, 'questions/a/style.json'), 'utf8').includes('// By hand.')).toBe(
      text.includes('//'),
    );
  },
);
