import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';
import { gradeCourse, makeCourse } from '../support/marks.js';

const fixtures = join(import.meta.dirname, 'fixtures');
const { 'shop.ts': shop, ...suites } = Object.fromEntries(
  readdirSync(fixtures).map((name) => [name, readFileSync(join(fixtures, name), 'utf8')]),
);

function changed(...edits: [string, string][]) {
  return edits.reduce((text, [from, to]) => {
    expect(text).toContain(from);
    return text.replace(from, to);
  }, shop!);
}

const solutions = {
  right: shop!,
  sums: changed(
    ['sum + price, 0', 'sum + price, 1'],
    ['Object.hasOwn(counts, word)', 'word in counts'],
    ['toUpperCase', 'toLowerCase'],
  ),
  baskets: changed(
    ['throw new SoldOut(item)', 'return this'],
    ['this.items.push', 'this.items.unshift'],
    ['} items`', '} things`'],
  ),
  timing: changed(
    ['clearTimeout(timer);', ''],
    ['resolve(item.length)', 'resolve(0)'],
    ['RangeError', 'Error'],
    ['* 10) + 1', '* 10)'],
  ),
  slow: changed(
    ['), 20)', '), 1200)'],
    ['slice(0, 10)', 'slice(0, 7)'],
    ['export function total', 'export function sum'],
  ),
};

async function verdictsOfVitest() {
  const copies = Object.entries(solutions).flatMap(([id, text]) =>
    Object.entries({ ...suites, 'shop.ts': text }).map(([name, content]) => [`${id}/${name}`, content]),
  );
  const folder = makeFolder({ ...Object.fromEntries(copies), 'package.json': { type: 'module' } });
  symlinkSync(join(repository, 'node_modules'), join(folder, 'node_modules'));
  const flags = [
    '--globals',
    '--reporter=json',
    '--outputFile=out.json',
    '--maxWorkers=1',
    '--no-cache',
    '--testTimeout=60000',
  ];
  await run(process.execPath, [join(repository, 'node_modules/vitest/vitest.mjs'), 'run', ...flags], { cwd: folder });
  const verdicts: Record<string, Record<string, string>> = {};
  for (const file of JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).testResults) {
    const id = file.name.split('/').at(-2);
    for (const { ancestorTitles, title, status } of file.assertionResults) {
      if (status === 'passed' || status === 'failed')
        (verdicts[id] ??= {})[[...ancestorTitles, title].join(' > ')] = status;
    }
  }
  return verdicts;
}

test('each test gets the same verdict in vitest and in Seedmark', async () => {
  const course = makeCourse({
    questions: { shop: { allOrNothing: false, tests: [{ suite: 'matchers.test.ts' }, { suite: 'hooks.test.ts' }] } },
    reference: { 'shop.ts': shop!, ...suites },
    students: solutions,
  });
  const [{ question }, expected] = await Promise.all([gradeCourse(course), verdictsOfVitest()]);
  expect(Object.keys(expected.right!).length).toBeGreaterThan(35);
  for (const id of Object.keys(solutions)) {
    const verdicts = Object.fromEntries(question(id, 'shop').tests.map(({ name, outcome }) => [name, outcome]));
    expect(verdicts, id).toEqual(expected[id]);
    expect(Object.values(verdicts).includes('failed')).toBe(id !== 'right');
  }
});
