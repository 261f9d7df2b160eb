import { beforeAll, expect, test } from 'vitest';
import { type Graded, gradeCourse, makeCourse } from '../support/marks.js';
import { changed, type Files, readFixture, verdictsOfVitest } from './vitest-verdicts.js';

const { 'jest-only.test.js': jestOnly, ...project } = readFixture('styles');
const part = (isSuites: boolean): Files =>
  Object.fromEntries(Object.entries(project).filter(([path]) => /\btests?\/|\.spec\./.test(path) === isSuites));
const [suites, right] = [part(true), part(false)];

const wrong = changed(
  right,
  ['.reverse()', ''],
  ['sum + blog.likes', 'sum + 1'],
  ['new RangeError', 'new Error'],
  ['n * factorial', 'n + factorial'],
  ['n < LIMIT', 'n <= LIMIT'],
  ['n += 2', 'n++'],
  ['`Hi ', '`Bye '],
  ['back(1), 5', 'back(2), 6'],
  ["process.env.LEVEL ?? 'none'", "'none'"],
);

const otherExports = changed(
  right,
  ['module.exports = reverse;', 'export { reverse };'],
  ['const lists = { likes, titles };\n\nmodule.exports = lists;', 'export { likes, titles };'],
  ['export default class', 'export class'],
  ['default as Stack', 'Stack'],
);

const otherNames = changed(
  right,
  ['class Stack<T>', 'class Pile<T>'],
  ['Stack<T> {\n    return Object.assign(new Stack', 'Pile<T> {\n    return Object.assign(new Pile'],
);

const otherFiles = {
  'Reverse.js': right['odin/reverse.js']!,
  'helper.js': right['blog/utils/lists.js']!,
  ...Object.fromEntries(
    ['index', 'stack', 'numbers', 'talk'].map((name) => [`${name}.ts`, right[`lab/src/${name}.ts`]!]),
  ),
};

const otherDefaults = changed(
  right,
  ['module.exports = reverse;', 'const api = { reverse };\nmodule.exports = api;'],
  ['export default class', 'export class'],
  ['default as Stack', 'Stack'],
);
otherDefaults['lab/src/stack.ts'] += '\nexport default new Stack();';

let graded: Graded;
let expected: Awaited<ReturnType<typeof verdictsOfVitest>>;

beforeAll(async () => {
  const tests = Object.keys(suites).flatMap((suite) => (/\.(test|spec)\./.test(suite) ? { suite } : []));
  const course = makeCourse({
    questions: {
      common: { allOrNothing: false, tests },
      jest: { allOrNothing: false, tests: [{ suite: 'jest-only.test.js' }] },
    },
    reference: { ...project, 'jest-only.test.js': jestOnly! },
    students: {
      right,
      wrong,
      'other-exports': otherExports,
      'other-names': otherNames,
      'other-files': otherFiles,
      'other-defaults': otherDefaults,
    },
  });
  [graded, expected] = await Promise.all([gradeCourse(course), verdictsOfVitest(suites, { right, wrong })]);
});

const verdicts = (id: string, question: string) =>
  Object.fromEntries(graded.question(id, question).tests.map(({ name, outcome }) => [name, outcome]));

test.each(['right', 'wrong'])("suites in the styles of many courses give vitest's verdicts on %s code", (id) => {
  expect(Object.keys(expected[id]!).length).toBeGreaterThan(35);
  expect(verdicts(id, 'common')).toEqual(expected[id]);
});

test.each(['right', 'other-exports', 'other-names', 'other-files', 'other-defaults'])('%s loses nothing', (id) => {
  expect(verdicts(id, 'common')).toEqual(expected.right);
  expect(graded.lost(id)).toEqual({});
});

test('what only Jest has also fails on wrong code', () => {
  expect(Object.values(verdicts('wrong', 'jest'))).toEqual(Array(5).fill('failed'));
});
