import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { courseOf, readTasks } from '../../bench/inference/tasks.js';
import { seedmark } from '../support/command.js';
import { makeFolder, repository } from '../support/folders.js';

const page = readFileSync(join(repository, 'docs/reference/random-tests.md'), 'utf8');
const block = (language) => new RegExp('```' + language + '\\n([^`]*)```').exec(page)[1];

// These need what only the sandbox gives: the reference's branches, its steps, and classes.
const names = ['Account', 'Stack', 'fibonacci', 'letterGrade', 'triangleKind', 'twoSum', 'winner'];

const queue = (take) => `class Queue {
  private items: number[] = [];
  constructor(private room: number) {}
  add(item: number): boolean { return this.items.length < this.room && this.items.push(item) > 0; }
  take(): number { return this.items.${take}() ?? -1; }
}`;
const adder = (sign) =>
  `const a = Number(prompt('a?')), b = Number(prompt('b?')); console.log(a > b ? a ${sign} b : a + b);`;
const total = (start) => `function total(stock: Map<string, number>): number {
  return [...stock.values()].slice(${start}).reduce((a, b) => a + b, 0);
}`;

const solution = (file, right, wrong) => ({
  [`reference/tasks/${file}`]: right,
  [`submissions/tasks/right/${file}`]: right,
  [`submissions/tasks/bug/${file}`]: wrong,
});

test('grade passes right solutions, and shows each bug by a small input', async () => {
  const course = makeFolder({
    ...courseOf(readTasks('tuning').filter(({ name }) => names.includes(name))),
    'questions/tasks/kthLargest.json': block('json'),
    ...solution(
      'kth.ts',
      block('ts'),
      'const kthLargest = (xs, k) => xs.length > 4 ? 0 : xs.sort((a, b) => b - a)[k - 1];',
    ),
    'questions/tasks/Queue.json': {
      class: 'Queue',
      tests: [
        { new: [1], calls: [['add', 5], ['take']] },
        { random: { count: 30, args: [{ minimum: 2, maximum: 4 }] } },
      ],
    },
    ...solution('queue.ts', queue('shift'), queue('pop')),
    'questions/tasks/adder.json': {
      program: 'adder.ts',
      tests: [{ stdin: '1\n2\n' }, { stdin: '9\n9\n' }, { stdin: '8\n3\n' }, { random: { count: 20 } }],
    },
    ...solution('adder.ts', adder('+'), adder('+ (a > 9 ? 1 : 0) +')),
    'questions/tasks/total.json': {
      function: 'total',
      tests: [{ args: [{ $ts: "new Map([['fig', -3]])" }] }, { random: { count: 20 } }],
    },
    ...solution('total.ts', total(0), total(-1)),
  });
  expect(await seedmark(['grade', '--course', course])).toMatchObject({ code: 0 });

  const [bug, right] = JSON.parse(readFileSync(join(course, 'reports/tasks/results.json'), 'utf8')).students;
  expect(right.questions.filter(({ status }) => status !== 'correct')).toEqual([]);
  const shown = bug.questions.map(({ id, counterexample }) => [id, counterexample?.stdin ?? counterexample?.call]);
  expect(Object.fromEntries(shown)).toMatchInlineSnapshot(`
    {
      "Account": "const account = new Account(2);
    account.withdraw(2);",
      "Queue": "const queue = new Queue(2);
    queue.add(1);
    queue.add(2);
    queue.take();",
      "Stack": "const stack = new Stack();
    stack.push(1);
    stack.push(2);
    stack.peek();",
      "adder": "10
    1
    ",
      "fibonacci": "fibonacci(2)",
      "kthLargest": "kthLargest([2, 5, 3, 1, 4], 1)",
      "letterGrade": "letterGrade(80)",
      "total": "total(new Map([['a', -1], ['b', -1]]))",
      "triangleKind": "triangleKind(1, 2, 2)",
      "twoSum": "twoSum([15, 3, 2, 1], 16)",
      "winner": "winner('scissors', 'rock')",
    }
  `);
});
