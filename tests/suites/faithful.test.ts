// What the built-in runner accepts, it does as vitest does. The rest it refuses.
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { gradeCourse, makeCourse } from '../support/marks.js';
import { changed, verdictsOfVitest } from './vitest-verdicts.js';

const right = {
  'game.ts': `import { log, LIMIT } from './log';
import * as tools from './index';
import Coin from './coin';
export const play = (isQuiet: boolean) => { if (!isQuiet) log('play'); return new Coin().toss(); };
export const announce = () => tools.log('hello');
export const limit = () => LIMIT;
export const twice = (n: number) => 2 * n;
export const later = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms, 'done'));
export const next = async (n: number) => n + 1;`,
  'log.ts': `export function log(text: string): number { return text.length; }
export const logTwice = (text: string) => log(text) + log(text);
export const LIMIT = 3;`,
  'coin.ts': "export default class Coin { toss() { return 'heads'; } }",
  'index.ts': "export * from './log';",
};

const suite = `import * as logs from './log';
import * as coins from './coin';
import { announce, later, limit, play, twice } from './game';
afterEach(() => { vi.restoreAllMocks(); });

describe('spies', () => {
  it('see no call', () => { const spy = vi.spyOn(logs, 'log'); play(true); expect(spy).not.toHaveBeenCalled(); });
  it('see a call', () => { const spy = vi.spyOn(logs, 'log'); play(false); expect(spy).toHaveBeenCalledWith('play'); });
  it('see through an index', () => { vi.spyOn(logs, 'log').mockReturnValue(9); expect(announce()).toBe(9); });
  it('are removed', () => expect(announce()).toBe(5));
  it('miss calls within the file', () => {
    const spy = vi.spyOn(logs, 'log');
    expect([logs.logTwice('a'), spy.mock.calls]).toEqual([2, []]);
  });
  it('replace a class', () => {
    vi.spyOn(coins, 'default').mockImplementation(function () { return { toss: () => 'tails' }; });
    expect(play(true)).toBe('tails');
  });
  it('replace a constant', () => { vi.spyOn(logs, 'LIMIT', 'get').mockReturnValue(7); expect(limit()).toBe(7); });
  it('read a constant', () => { vi.spyOn(logs, 'LIMIT', 'get'); expect(limit()).toBe(3); });
});
describe('retries', { retry: 1 }, () => {
  let tries = 0;
  it('are inherited', () => expect(twice(++tries)).toBe(4));
});
describe('a slow hook', () => {
  beforeEach(async () => { await later(1); }, 2_000);
  it('fails its test', () => {});
});
describe('failures', () => {
  const seen = [];
  it('are soft', ({ onTestFailed }) => {
    onTestFailed(() => seen.push('failed'));
    try { expect.soft(twice(1)).toBe(2); } catch {}
    seen.push('went on');
  });
  it('were seen', () => expect(seen).toEqual(twice(1) === 2 ? ['went on'] : ['went on', 'failed']));
  it.fails('come from a test in a test', () => { it('is inside', () => {}); });
  it('come from polling', () => expect.poll(() => twice(1), { timeout: 60 }).toBe(2));
});
it('removes a variable', () => { vi.stubEnv('LEVEL', undefined); expect('LEVEL' in process.env).toBe(false); });
`;

/** vitest lets these tests pass and fails the whole run. A mark belongs to a test, so here they fail. */
const afterwards = `import { next, twice } from './game';
describe('afterAll', () => {
  afterAll(() => expect(twice(1)).toBe(2));
  it('counts', () => {});
});
it('forgets then', () => { next(1).then((n) => expect(n).toBe(2)); });
it('forgets resolves', () => { expect(next(1)).resolves.toBe(2); });
it('leaves another rejection', () => { Promise.reject(new Error('stray')); });
`;

test('spies on modules, hooks and options give the verdicts of vitest', async () => {
  const solutions = {
    right,
    loud: changed(right, ['if (!isQuiet) ', ''], ['new Coin().toss()', "'heads'"], ['=> LIMIT', '=> 3']),
    wrong: changed(right, ['2 * n', '3 * n'], ['resolve, ms,', 'resolve, 2_500,'], ['n + 1', 'n']),
  };
  const commonJs = {
    ...right,
    'log.ts': `function log(text) { return text.length; }
module.exports = { log, logTwice: (text) => log(text) + log(text), LIMIT: 3 };`,
  };
  const course = makeCourse({
    questions: {
      same: { allOrNothing: false, tests: [{ suite: 'game.test.ts' }] },
      afterwards: { allOrNothing: false, tests: [{ suite: 'afterwards.test.ts' }] },
    },
    reference: { ...right, 'game.test.ts': suite, 'afterwards.test.ts': afterwards },
    students: { ...solutions, commonJs },
  });
  const [{ question, lost }, expected] = await Promise.all([
    gradeCourse(course),
    verdictsOfVitest({ 'game.test.ts': suite }, solutions),
  ]);
  const verdicts = (id: string, questionId: string) =>
    Object.fromEntries(question(id, questionId).tests.map(({ name, outcome }) => [name, outcome]));
  for (const id of Object.keys(solutions)) expect(verdicts(id, 'same'), id).toEqual(expected[id]);
  expect([lost('right'), lost('commonJs'), lost('loud')]).toEqual([{}, {}, { same: 'wrong' }]);
  expect(Object.values(verdicts('wrong', 'afterwards'))).toEqual(['failed', 'failed', 'failed', 'passed']);
});

/** In two parts, or vitest would obey it in this file. */
const ENVIRONMENT = ['@vitest', 'environment'].join('-');

const REFUSED = [
  [`// ${ENVIRONMENT} jsdom`, `${ENVIRONMENT} jsdom`],
  ["v.mock('./other');", 'v.mock'],
  ['vi.hoisted(() => 1);', 'vi.hoisted'],
  ['jest.retryTimes(2);', 'jest.retryTimes'],
  ['vi.setConfig({ testTimeout: 9, restoreMocks: true });', 'The option "restoreMocks"'],
  ['vi.useFakeTimers({ now: 0, shouldAdvanceTime: true });', 'The option "shouldAdvanceTime"'],
  ["it.each([1])('a', { repeats: 3 }, () => {});", 'The option "repeats"'],
  ["it('b', { retry: { count: 1, condition: /x/ } }, () => {});", 'The option "condition"'],
  ["describe('c', { retry: 11 }, () => {});", 'A "retry" above 10'],
  ["test.extend({ a: [1, { scope: 'file' }] });", 'The option "scope"'],
  ["it('e', ({ signal }) => {});", '"signal" of a test\'s context'],
  ['aroundEach((run) => run());', 'aroundEach'],
  ['expect.getState();', 'expect.getState'],
  ["inject('port');", 'inject'],
  ["it('f', () => import('./lab'));", 'Loading the solution after a spy or stub is set'],
];

const ACCEPTED = `import { inject, vi as v } from 'vitest';
const mine = (vi) => vi.anything; let spy: jest.Mock; // ${ENVIRONMENT} node
it.each([{ repeats: 1, signal: 2 }])('g', ({ signal }) => expect({ repeats: signal }).toBeDefined());`;

test('validate refuses, at its line, what would be ignored', async () => {
  const cwd = makeCourse({
    questions: { lab: { tests: [{ suite: 'lab.test.ts' }] } },
    reference: {
      'lab.ts': 'export const one = () => 1;',
      'lab.test.ts': [...REFUSED.map(([code]) => code), ACCEPTED].join('\n'),
      'vitest.config.ts': "export default {\n  test: { globals: true, environment: 'node', restoreMocks: true },\n};",
      'package.json': { browser: 'lab.js', jest: { setupFiles: ['./setup.js'] } },
    },
    students: {},
  });
  const { code, stdout, stderr } = await seedmark(['validate', 'work'], { cwd });
  const found = [...(stdout + stderr).matchAll(/work\/(\S+) +(.*) (?:is not supported|has no effect)/g)];
  expect(code).toBe(2);
  expect(found.map(([, place, what]) => `${place} ${what}`)).toEqual([
    ...REFUSED.map(([, what], index) => `lab.test.ts:${index + 1} ${what}`),
    'package.json:4 "setupFiles"',
    'vitest.config.ts:2 "restoreMocks"',
  ]);
});

test("a student's own suite can spy on a module, and is told what is not supported", async () => {
  const start = "import * as logs from './log';\nimport { play } from './game';\n";
  const course = makeCourse({
    questions: { own: { studentTests: 'my.test.ts', bugs: ['bugs'] } },
    reference: {
      'game.ts': "import { log } from './log';\nexport const play = () => void log('play');",
      'log.ts': right['log.ts'],
      'bugs/silent.ts': '// play logs nothing\nexport const play = () => {};',
    },
    students: {
      s001: {
        'my.test.ts': `${start}it('logs', () => { const spy = vi.spyOn(logs, 'log'); play(); expect(spy).toBeCalled(); });`,
      },
      s002: { 'my.test.ts': `${start}it('is typed', () => expectTypeOf(play).toBeFunction());` },
    },
  });
  const { question } = await gradeCourse(course);
  expect(question('s001', 'own').status).toBe('correct');
  expect(question('s002', 'own').message).toContain('In my.test.ts, line 3: expectTypeOf is not supported.');
});
