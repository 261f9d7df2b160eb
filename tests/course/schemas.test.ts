import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { repository } from '../support/folders.js';

const manual = readFileSync(join(repository, 'docs/reference/questions.md'), 'utf8');

type Field = [name: string, schema: { description?: string }];

function fieldsOf(schema: unknown): Field[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([keyword, part]) => {
    if (keyword !== 'properties') return fieldsOf(part);
    return [...(Object.entries(part) as Field[]), ...Object.values(part).flatMap(fieldsOf)];
  });
}

test.each(['question', 'assignment'])('the %s schema is valid, and it and the manual explain every field', (kind) => {
  const schema = JSON.parse(readFileSync(join(repository, `dist/assets/course/${kind}.schema.json`), 'utf8'));
  const ajv = new Ajv({ strictTypes: false, strictTuples: false, keywords: ['patternErrorMessage'] });
  expect(ajv.compile(schema)({})).toBe(true);

  const fields = fieldsOf(schema);
  expect(fields.length).toBeGreaterThan(15);
  expect(fields.filter(([, field]) => !field.description)).toEqual([]);
  expect(fields.filter(([name]) => !manual.includes(`\`${name}\``) && !manual.includes(`"${name}"`))).toEqual([]);
});
