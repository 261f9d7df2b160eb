import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { Results, Status } from '../../harness/model/results.js';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

/** For each sample: its mark, and the status of each question that is not correct. */
export type Stated = Record<string, [mark: number, lost?: Record<string, Status>]>;

export async function gradeSamples(assignment: string): Promise<Results> {
  const out = makeFolder();
  const { code, stderr } = await seedmark(['grade', assignment, '--out', out, '--no-cache']);
  expect(code, stderr).toBe(0);
  return JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
}

export function marksOf({ students }: Results) {
  const marks = students.map(({ id, mark, questions }) => {
    const lost = questions.filter(({ status }) => status !== 'correct').map((result) => [result.id, result.status]);
    return [id, lost.length > 0 ? [mark, Object.fromEntries(lost)] : [mark]];
  });
  return Object.fromEntries(marks);
}

/** For each failure that has code, by student and question: the names that it points to, or else the line that it does. */
export function pointersOf({ students }: Results) {
  const pointers = students.flatMap(({ id, files, questions }) =>
    questions.flatMap(({ id: question, status, place, lookAt }) => {
      if (status === 'correct' || (status === 'missing' && !place)) return [];
      const lineAt = (at = place) => files.find(({ path }) => path === at?.file)?.text.split('\n')[at.line - 1];
      for (const { name, place } of lookAt ?? []) expect(lineAt(place), id).toContain(name);
      return [[`${id} ${question}`, lookAt?.map(({ name }) => name).join(', ') ?? lineAt()]];
    }),
  );
  return Object.fromEntries(pointers);
}

export function resultOf({ students }: Results, student: string, question: string) {
  return students.find(({ id }) => id === student)?.questions.find(({ id }) => id === question);
}
