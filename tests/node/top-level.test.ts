import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder } from '../support/folders.js';

const IO = '{ input: process.stdin, output: process.stdout }';

/** Sample submissions that are all right. Each sets up its input at the top level, and most also use it there. */
const RIGHT = {
  'prompt-sync': `const prompt = require('prompt-sync')();
    function askAge() { return Number(prompt('Age? ')); }
    console.log(askAge());`,
  'readline-sync': `import readlineSync from 'readline-sync';
    export const askAge = () => readlineSync.questionInt('Age? ');`,
  'closed-at-top-level': `import { createInterface } from 'node:readline/promises';
    const rl = createInterface(${IO});
    async function askAge() { return Number(await rl.question('Age? ')); }
    console.log(await askAge());
    rl.close();`,
  'closed-by-main': `import { createInterface } from 'node:readline/promises';
    const rl = createInterface(${IO});
    async function askAge() { return Number(await rl.question('Age? ')); }
    askAge().then(console.log).finally(() => rl.close());`,
  'closed-by-each-call': `import readline from 'readline';
    const rl = readline.createInterface(${IO});
    rl.on('close', () => process.exit(0));
    function askAge() { return new Promise((done) => rl.question('Age? ', (text) => { rl.close(); done(+text); })); }`,
  'question-at-top-level': `import * as readline from 'readline';
    const rl = readline.createInterface(${IO});
    rl.question('Ready? ', () => console.log('Go'));
    function askAge() { return new Promise((done) => rl.question('Age? ', (text) => done(+text))); }`,
  'listeners-at-top-level': `require('readline').createInterface(${IO}).on('line', console.log).on('close', console.log);
    process.stdin.on('data', console.log).on('end', () => console.log('end'));
    process.on('exit', () => console.log('bye'));
    process.exitCode = 1;
    console.group('Trial');
    async function askAge() { return Number(prompt('Age? ')); }`,
  'loop-at-top-level': `for await (const line of require('readline').createInterface(${IO})) console.log(line);
    export function askAge() { return Number(prompt('Age? ')); }`,
};

test('input that is set up at the top level works in every case of a function', async () => {
  const submissions = { ...RIGHT, wrong: `function askAge() { return Number(prompt('Years? ')); }` };
  const course = makeFolder({
    'reference/ages/ages.ts': `export function askAge(): number { return Number(prompt('Age? ')); }`,
    'questions/ages/ask-age.json': {
      function: 'askAge',
      tests: ['7\n', '31\n9\n'].map((stdin) => ({ args: [], stdin })),
    },
    ...Object.fromEntries(Object.entries(submissions).map(([id, code]) => [`submissions/ages/${id}/ages.ts`, code])),
  });

  expect(await seedmark(['grade', '--course', course])).toMatchObject({ code: 0 });
  const { students } = JSON.parse(readFileSync(join(course, 'reports/ages/results.json'), 'utf8'));
  expect(Object.fromEntries(students.map(({ id, questions }) => [id, questions[0].status]))).toEqual({
    ...Object.fromEntries(Object.keys(RIGHT).map((id) => [id, 'correct'])),
    wrong: 'wrong',
  });
});
