// One class with a dispute of each kind, which is settled and marked again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { grade, review, settleDispute, validate, type Results } from '../../harness/index.js';
import { seedmark } from '../support/command.js';
import { writeTree } from '../support/folders.js';
import { makeCourse } from '../support/marks.js';

const integer = (minimum: number, maximum: number) => ({ type: 'integer', minimum, maximum });
const example = (...args: unknown[]) => ({ args, example: true });

const reference = `
export function isLeap(year: number): boolean { return year % 4 === 0; }
export function spread(xs: number[]): number { return xs.length < 2 ? -1 : Math.max(...xs) - Math.min(...xs); }
export function find(xs: number[], x: number): number {
  const places = xs.flatMap((y, at) => (y === x ? [at] : []));
  return places[places.length >> 1] ?? -1;
}
export function triangle(n: number): number { return n <= 0 ? 0 : (n * (n + 1)) / 2; }
export function scramble(n: number): number { return ((n * n * 7919) % 1009) % 7 === 3 ? n + 1 : n; }
export function label(n: number): string { return n === 1 ? 'one' : \`No. \${n}\`; }
export function half(n: number): number { return Math.floor(n / 2); }
export function roll(sides: number): number { return sides < 2 ? 0 : 1 + Math.floor(Math.random() * sides); }
export class Stack {
  private items: number[] = [];
  push(item: number): void { this.items.push(item); }
  pop(): number | undefined { return this.items.pop(); }
}`;

const generators = `
export function sortedList(draw: any) {
  const xs = Array.from({ length: draw.int(1, 7) }, () => draw.int(0, 9)).sort();
  return { args: [xs, draw.pick(xs)] };
}
export const pushesAndPops = (draw: any) => ({
  new: [],
  calls: Array.from({ length: draw.int(1, 6) }, () => (draw.int(0, 2) > 0 ? ['push', draw.int(0, 9)] : ['pop'])),
});
export const twoNumbers = (draw: any) => ({ stdin: \`\${draw.int(0, 30)}\\n\${draw.int(0, 8)}\\n\` });`;

const divide = (print: string) => `const [a, b] = [Number(prompt()), Number(prompt())];\nconsole.log(${print});`;

/** Each answer is right within the task. With `hasBugs`, each also has a true bug that the fixed tests miss. */
function work(search: string, hasBugs = false) {
  const bug = (code: string) => (hasBugs ? code : '');
  return {
    'lab.ts': `
export function isLeap(y: number) { ${bug('if (y % 10 === 7) return true;')} return y % 4 === 0 && (y % 100 !== 0 || y % 400 === 0); }
export function spread(xs: number[]) { return Math.max(...xs${bug(', 0')}) - Math.min(...xs); }
export function find(xs: number[], x: number) { ${bug('if (x === 9) return -1;')} return xs.${search}(x); }
export function triangle(n: number) { let sum = 0; ${bug('if (n > 25) return 0;')} while (n !== 0) sum += n--; return sum; }
export function scramble(n: number) { return ${bug('n > 900 ? 0 : ')}n; }
export function label(n: number) { return n === 1 ? 'one' : \`#\${n}\`; }
export function half(n: number) { return Math.trunc(n / 2); }
export function roll(sides: number) { return 1 + Math.floor(Math.random() * ${bug('Math.min(4, sides) || ')}sides); }
export class Stack {
  private items: number[] = [];
  push(item: number) { this.items.push(item${bug(' % 9')}); }
  pop() { if (this.items.length === 0) throw new Error('empty'); return this.items.pop(); }
}`,
    'divide.ts': divide(`b === 0 ? 'undefined' : Math.floor(a / b)${bug(' % 20')}`),
  };
}

const HALF = [
  '\uFEFF{',
  '\t// Rounds down.',
  '\t"function": "half",',
  '\t"tests": [',
  '\t\t{ "args": [7], "example": true }, // odd',
  '\t\t{ "random": { "count": 20, "args": [{ "type": "integer", "minimum": 0, "maximum": 99 }] } },',
  '\t\t{ "random": { "count": 20, "args": [{ "type": "integer", "minimum": -99, "maximum": 99 }] } }',
  '\t],',
  '\t"allOrNothing": false // a third each',
  '}',
  '',
].join('\r\n');

const questions = {
  inferred: { function: 'isLeap', tests: [example(1996), example(2000), example(1801), { random: { count: 300 } }] },
  schema: {
    function: 'spread',
    counterexample: false,
    tests: [example([1, 5]), { random: { count: 60, args: [{ type: 'array', items: integer(-9, 9), maxItems: 5 }] } }],
  },
  generator: { function: 'find', tests: [example([1, 2], 2), { random: { count: 80, generator: 'sortedList' } }] },
  limit: {
    function: 'triangle',
    limits: { steps: 5_000 },
    tests: [{ random: { count: 20, args: [integer(-9, 40)] } }, example(3)],
  },
  listed: { function: 'scramble', tests: [example(0), { random: { count: 60, args: [integer(0, 1_000)] } }] },
  everything: { function: 'label', tests: [example(1), { random: { count: 20, args: [integer(1, 99)] } }] },
  chance: { function: 'roll', chance: true, tests: [example(4), { random: { count: 6, args: [integer(1, 6)] } }] },
  class: {
    class: 'Stack',
    tests: [{ new: [], calls: [['push', 1], ['pop']] }, { random: { count: 80, generator: 'pushesAndPops' } }],
  },
  program: { program: 'divide.ts', tests: [{ stdin: '7\n2\n' }, { random: { count: 80, generator: 'twoNumbers' } }] },
  kept: HALF as unknown as object,
};
const KINDS = ['inferred', 'schema', 'generator', 'limit', 'chance', 'class', 'program'];
const RIGHT = ['s001', 's002', 's003'];

const course = makeCourse({
  settings: { disputes: 'hold' },
  questions,
  reference: { 'lab.ts': reference, 'generators.ts': generators, 'divide.ts': divide('Math.floor(a / b)') },
  students: { s001: work('indexOf'), s002: work('lastIndexOf'), s003: work('indexOf'), s004: work('indexOf', true) },
});
const options = { course, assignment: 'work' };
const command = (...flags: string[]) => seedmark(['review', 'work', '--course', course, ...flags]);
const fileOf = (id: string) => readFileSync(join(course, `questions/work/${id}.json`), 'utf8');
const marked = async (more = {}) => (await grade({ ...options, ...more }))[0]!.results;
const resultsOf = ({ students }: Results, id: string) =>
  students.map((student) => student.questions.find((question) => question.id === id)!);
const statusesOf = (results: Results, id: string) => resultsOf(results, id).map(({ status }) => status);

let first: Results;
beforeAll(async () => void (first = await marked()), 300_000);

test('every question is in dispute, and its marks are held', () => {
  expect(first.disputes?.map(({ question }) => question)).toEqual(Object.keys(questions).sort());
  for (const id of Object.keys(questions)) expect(statusesOf(first, id)).toEqual(['held', 'held', 'held', 'held']);
  expect(first.disputes?.find(({ question }) => question === 'limit')).toMatchObject({
    call: 'triangle(-1)',
    expected: '0',
    answers: [{ students: [...RIGHT, 's004'] }],
  });
});

test('without a terminal, review lists the disputes, and refuses wrong calls', async () => {
  const { code, stdout } = await command('--question', 'kept');
  expect(code).toBe(0);
  expect(stdout).toMatch(/Dispute in kept \(Random test 2\)[^]*half\(-1\)[^]*review work --question kept --drop/);
  for (const [flags, message] of [
    [['--drop'], 'Name it with --question'],
    [['--question', 'kept', '--keep', '--drop'], 'Give one of them'],
    [['--question', 'kep', '--keep'], 'Did you mean "kept"?'],
  ] as const) {
    expect(await command(...flags)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

test('it refuses to drop nearly everything', async () => {
  const before = fileOf('everything');
  await expect(settleDispute({ ...options, question: 'everything', decision: 'drop' })).rejects.toThrow('nearly all');
  expect(fileOf('everything')).toBe(before);
});

test('--keep changes nothing else in the file, and cannot be given twice', async () => {
  expect((await command('--question', 'kept', '--keep')).code).toBe(0);
  expect(fileOf('kept')).toBe(HALF.replace('-99, "maximum": 99 }]', '$&, "keep": true'));
  await expect(settleDispute({ ...options, question: 'kept', decision: 'drop' })).rejects.toThrow('was settled');
});

test('--drop stores the kind of input, and says what it dropped', async () => {
  const { stdout } = await command('--question', 'schema', '--drop');
  expect(stdout).toMatch(/length\(args\[0\]\) is below 2[^]*also fail on inputs that stay: s004\n/);
  for (const question of [...KINDS.filter((id) => id !== 'schema'), 'listed']) {
    await settleDispute({ ...options, question, decision: 'drop' });
  }
  const dropOf = (id: string) => JSON.parse(fileOf(id)).drop;
  expect(dropOf('limit')).toEqual([{ 'args[0]': { below: 0 } }]);
  expect(dropOf('generator')).toEqual([{ 'count(args[1] in args[0])': { above: 1 } }]);
  expect(dropOf('program')).toEqual([{ 'lines(stdin)[1]': { is: '0' } }]);
  expect(dropOf('listed')).toContainEqual({ input: { is: expect.stringMatching(/^\(\d+\)$/) } });
  expect((await review(options)).disputes.map(({ question }) => question)).toEqual(['everything']);
}, 300_000);

test('one student who is marked again does not end the hold on the others', async () => {
  const results = await marked({ student: 's001' });
  expect(statusesOf(results, 'schema')).toEqual(['correct', 'held', 'held', 'held']);
  expect(statusesOf(results, 'kept')).toEqual(['wrong', 'wrong', 'wrong', 'wrong']);
});

test('the next run gives right code its marks, and true bugs still fail', async () => {
  const results = await marked();
  expect(results.disputes?.map(({ question }) => question)).toEqual(['everything']);
  for (const id of [...KINDS, 'listed']) {
    expect([id, ...statusesOf(results, id)]).toEqual([id, 'correct', 'correct', 'correct', 'wrong']);
  }
  expect(resultsOf(results, 'kept').map(({ mark }) => mark)).toEqual([0.6667, 0.6667, 0.6667, 0.6667]);
  // A shorter list would fail too, but shrinking stays out of the dropped kind.
  expect(resultsOf(results, 'schema')[3]!.tests.at(-1)?.report?.call).toBe('spread([-1, -1])');
}, 300_000);

test('a dropped kind stays dropped with another seed and count, and its cases are replaced', async () => {
  writeTree(course, { 'questions/work/schema.json': fileOf('schema').replace('"count": 60', '"count": 150') });
  const results = await marked({ seed: 'another' });
  for (const id of KINDS) {
    expect([id, ...statusesOf(results, id)]).toEqual([id, 'correct', 'correct', 'correct', 'wrong']);
  }
}, 300_000);

test('validate counts the replaced cases, and warns of a measure that no input has', async () => {
  writeTree(course, { 'questions/work/limit.json': fileOf('limit').replace('"args[0]"', '"args[1]"') });
  const [{ questions, warnings }] = (await validate(options)) as [Awaited<ReturnType<typeof validate>>[0]];
  expect(questions.find(({ id }) => id === 'schema')?.cases).toBe(151);
  expect(warnings.map(({ message }) => message)).toContainEqual(expect.stringContaining('the measure "args[1]"'));
}, 300_000);
