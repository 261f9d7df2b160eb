import fc from 'fast-check';
import { expect, it } from 'vitest';
import { roundMark } from '../../harness/model/results.js';
import { elementsOf, exported, resultsOf, rowsOf, student, unzip } from './sample.js';

const mark = fc.option(
  fc.integer({ min: 0, max: 35 }).map((sevenths) => roundMark(sevenths / 7)),
  { freq: 8 },
);
const work = fc.record({ marks: fc.tuple(mark, mark), lost: fc.constantFrom(0, 0, 0.1, 1 / 3), name: fc.string() });

it('gives the same totals in results.json and in every export', async () => {
  const property = fc.asyncProperty(fc.array(work, { minLength: 1, maxLength: 4 }), async (works) => {
    const students = works.map(({ marks, lost, name }, index) => {
      const raw = student(String(index + 1), marks, { name });
      const change = roundMark(-(raw.mark ?? 0) * lost);
      const adjustments = change ? [{ kind: 'late' as const, change, reason: 'Late.' }] : [];
      return { ...raw, adjustments, mark: raw.mark === null ? null : roundMark(raw.mark + change) };
    });
    const results = resultsOf(students);
    const totals = students.map(({ mark }) => String(mark ?? ''));
    const column = async (header: string, format: 'csv' | 'canvas' | 'moodle', rows?: string[]) =>
      rowsOf((await exported(results, { format }, rows?.join('\n'))).text).map((row) => row[header]);

    expect(await column('mark', 'csv')).toEqual(totals);
    const canvas = ['Student,ID,Section,Lab 1 (9)', ...students.map(({ id }) => `Sample,${id},A,`)];
    expect(await column('Lab 1 (9)', 'canvas', canvas)).toEqual(totals.filter(Boolean));
    const moodle = ['Identifier,Grade,Maximum grade', ...students.map(({ id }) => `Participant ${id},,10.00`)];
    expect(await column('Grade', 'moodle', moodle)).toEqual(totals);
    const properties = elementsOf((await exported(results, { format: 'junit' })).text)('property').map(
      ({ attributes }) => attributes,
    );
    expect(properties.filter(({ name }) => name === 'mark').map(({ value }) => value)).toEqual(totals);

    const pages = await unzip((await exported(results, { format: 'feedback' })).bytes);
    for (const { id, mark } of students.filter(({ mark }) => mark !== null)) {
      expect(
        pages
          .get(`${id}/feedback.html`)
          ?.replace(/<[^>]*>/g, ' ')
          .replace(/\s+/g, ' '),
      ).toContain(` ${mark} / 10`);
      const { score, tests } = JSON.parse((await exported(results, { format: 'gradescope', student: id })).text);
      const sum = tests.reduce((total: number, test: { score: number }) => total + test.score, 0);
      expect([score, roundMark(sum)]).toEqual([mark, mark]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
