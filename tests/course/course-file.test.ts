import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { readCourse, readSchedule } from '../../harness/course/read-course.js';
import { makeFolder, repository } from '../support/folders.js';

const scheduleOf = (settings: Record<string, object>) => {
  const files = Object.entries(settings).map(([name, json]) => [`questions/${name}/assignment.json`, json]);
  return readSchedule(makeFolder(Object.fromEntries(files)), Object.keys(settings));
};

test('course.json is optional, and may be saved as Notepad saves it', async () => {
  const empty = makeFolder();
  expect(await readCourse(empty)).toEqual({ dir: empty, title: basename(empty) });
  const text = Buffer.from('\uFEFF{\r\n"roster": "lists\\\\all.csv", "lateDays": 3 }', 'utf16le');
  expect(await readCourse(makeFolder({ 'Course.json.txt': text }))).toMatchObject({
    roster: { path: 'lists/all.csv', place: { file: 'Course.json.txt', line: 2 } },
    lateDays: 3,
  });
});

test.each([
  [{ lateDays: '3' }, '"lateDays" must be a whole number, but it is "3". Remove the quotes.'],
  [{ lateDays: -1 }, '"lateDays" must be at least 0, but it is -1.'],
  [{ slipDays: 3 }, '"slipDays" is not a known word. Did you mean "lateDays"?'],
])('refuses %j', async (json, message) => {
  await expect(readCourse(makeFolder({ 'course.json': json }))).rejects.toThrow(`course.json:2  ${message}`);
});

test('the guide explains every field of the schema', () => {
  const read = (path: string) => readFileSync(join(repository, path), 'utf8');
  const { $schema: _, ...fields } = JSON.parse(read('harness/course/assets/course.schema.json')).properties;
  for (const name of Object.keys(fields)) expect(read('docs/guides/policy.md')).toContain(`| \`${name}\` |`);
});

test('assignments are ordered by the instant at which they are due', async () => {
  const schedule = await scheduleOf({
    a: {},
    b: { due: '2030-07-01T09:00:00Z' },
    c: { due: '2030-07-01 17:00', timeZone: 'pacific/auckland' },
  });
  expect(schedule.map(({ name }) => name)).toEqual(['c', 'b', 'a']);
  expect(schedule[0]).toMatchObject({ due: '2030-07-01T17:00+12:00', timeZone: 'Pacific/Auckland' });
});

test.each([
  ['Berlin', 'Did you mean "Europe/Berlin"?'],
  ['America/New_Yrok', 'Did you mean "America/New_York"?'],
  ['EST', 'Write a region and a city'],
  ['+02:00', 'Write a region and a city'],
])('refuses the time zone %s', async (timeZone, advice) => {
  await expect(scheduleOf({ a: { timeZone } })).rejects.toThrow(
    `"${timeZone}" is not the name of a time zone. ${advice}`,
  );
});
