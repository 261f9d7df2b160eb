import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repository } from '../support/folders.js';

test("every control that the students' guide names in bold is on the pages", () => {
  const pages = join(repository, 'harness/site/pages');
  const sources = readdirSync(pages, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.tsx'));
  const text = sources.map((path) => readFileSync(join(pages, path), 'utf8')).join('\n');
  const guide = readFileSync(join(repository, 'docs/guides/answering.md'), 'utf8');
  const names = [...guide.matchAll(/\*\*([^*]+)\*\*/g)].map(([, name]) => name.replaceAll('\n', ' '));
  expect(names).toContain('Restore this answer');
  expect(names.filter((name) => !text.includes(name))).toEqual([]);
});
