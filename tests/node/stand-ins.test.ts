import { beforeAll, describe, expect, test } from 'vitest';
import { runPrograms } from '../support/sandbox.js';

interface Example {
  code: string;
  stdin?: string;
  files?: Record<string, string>;
  seed?: number;
}

/** Runs the examples together, and gives each one's observation by its name. */
function observe(examples: Record<string, Example>) {
  const seen = {};
  beforeAll(async () => {
    const list = Object.values(examples).map(({ code, ...options }) => ({ sources: { 'main.ts': code }, options }));
    const observations = await runPrograms(list);
    Object.keys(examples).forEach((name, index) => (seen[name] = observations[index]));
  });
  return seen;
}

describe('a question and its answer', () => {
  const io = '{ input: process.stdin, output: process.stdout }';
  const ways = {
    prompt: 'const ask = prompt;',
    'prompt-sync': `import create from 'prompt-sync'; const ask = create({ sigint: true });`,
    'readline-sync': `import { question as ask } from 'readline-sync';`,
    'readline/promises': `const rl = require('readline/promises').createInterface(${io}); const ask = (q) => rl.question(q);`,
    readline: `const rl = require('readline').createInterface(${io}); const ask = (q) => new Promise((r) => rl.question(q, r));`,
    'readline with a close listener': `const rl = require('readline').createInterface(${io}).on('close', () => {});
      const ask = (q) => new Promise((r) => rl.question(q, r));`,
    promisified: `const rl = require('readline').createInterface(${io});
      const ask = require('util').promisify(rl.question).bind(rl);`,
    'interfaces left open': `const ask = (q) => require('readline/promises').createInterface(${io}).question(q);`,
  };
  const loop = `for (;;) console.log('Hi', await ask('Name? '));`;
  const seen = observe(
    Object.fromEntries(
      Object.entries(ways).map(([way, start]) => [way, { code: `${start}\n${loop}`, stdin: 'Ann\nBo' }]),
    ),
  );

  test.each(Object.keys(ways))('read the same with %s, and the end of input ends the program', (way) => {
    expect(seen[way]).toMatchObject({
      outcome: { kind: 'returned' },
      printed: 'Name? Ann\nHi Ann\nName? Bo\nHi Bo\nName? ',
      echoes: [
        [6, 10],
        [23, 26],
      ],
    });
  });
});

describe('what has no equal in plain Node', () => {
  const draws = `console.log(crypto.randomUUID(), require('crypto').randomInt(1e9), require('crypto').randomBytes(4));`;
  const seen = observe({
    menus: {
      code: `import rs from 'readline-sync';
        console.log([rs.question('Name? '), rs.questionInt('Age? '), rs.question('Colour? ', { limit: ['red', 'blue'] }),
          rs.question('Town? ', { defaultInput: 'Oslo' }), rs.keyInYN('Sure?'), rs.keyInYNStrict('Really?'),
          rs.keyInSelect(['a', 'b', 'c', 'd'], 'Which?'), rs.keyInSelect(['a', 'b'], 'Which?')].join('|'));`,
      stdin: ' Ann \nold\n31.5\ngreen\nRED\n\nx\nx\nY\n2\n0\n',
    },
    mixed: {
      code: `const first = prompt('A? '); console.log([first, require('fs').readFileSync('/dev/stdin', 'utf8')]);`,
      stdin: '1\n2\n3',
    },
    conversation: {
      code: `console.log('Type:'); process.stdin.on('data', (line) => console.log([String(line)]));`,
      stdin: 'a\nb\n',
    },
    files: {
      code: `import fs from 'node:fs';
        const paths = ['data/a.txt', './data/../data/a.txt', __dirname + '/data/a.txt', new URL('data/a.txt', import.meta.url)];
        fs.writeFileSync('data/b.txt', paths.map((path) => fs.readFileSync(path, 'utf8')).join(''));
        fs.unlinkSync('old.txt');
        console.log(process.cwd(), fs.readdirSync('.'), fs.existsSync('/etc/passwd'));`,
      files: { 'data/a.txt': 'a', 'old.txt': '' },
    },
    errors: {
      code: `class Late extends Error { days = 2; }
        const loop = Object.assign(new Error('loop'), { self: {} });
        loop.self = loop;
        console.log(new TypeError('too long'), [new Late('very', { cause: new RangeError('far') })]);
        console.log('%s', new Error('formatted'), loop);
        console.dir(new Error('shown'));`,
    },
    clock: { code: `console.time('nap'); setTimeout(() => console.timeEnd('nap'), 1500);` },
    seeded: { code: draws, seed: 1 },
    seededAgain: { code: draws, seed: 1 },
    seededOtherwise: { code: draws, seed: 2 },
    named: { code: `import { exec } from 'node:child_process'; console.log('imported'); exec('ls');` },
    nested: { code: `import * as http from 'http'; console.log('imported'); new http.Agent();` },
    extended: { code: `import Base from 'left-pad'; class Mine extends Base {} console.log('imported'); new Mine();` },
    dynamic: {
      code: `const { default: chalk } = await import('chalk'); console.log('imported'); chalk.red.bold('x');`,
    },
    member: { code: `import { watch } from 'fs'; watch('.');` },
    fetch: { code: `await fetch('/scores');` },
    untidy: {
      code: `console.group(); console.count(); process.env.LEFT = '1'; process.on('exit', () => console.log('left'));
        globalThis.prompt = () => 'left'; require('util').inspect.defaultOptions.depth = 0; require('fs').mkdirSync('left');
        require('readline-sync').setDefaultOptions({ prompt: 'left' }); process.stdin.on('data', () => {}).pause();`,
    },
    afterUntidy: {
      code: `console.count(); console.log(process.env, [[prompt()]], require('fs').readdirSync('.'));
        require('readline-sync').prompt(); process.stdin.on('data', (line) => console.log(line));`,
      stdin: 'a\nb\nc\n',
    },
    flood: { code: `for (;;) console.log({ rows: [[1, 2], [3, 4]] });` },
  });

  test('readline-sync prints and returns what the package does at a terminal', () => {
    expect(seen.menus.printed).toBe(
      'Name?  Ann \nAge? old\nInput valid number, please.\nAge? 31.5\n' +
        'Colour? green\nInput another, please. [red/blue]\nColour? RED\nTown? \nSure? [y/n]: x\nReally? [y/n]: Y\n' +
        '\n[1] a\n[2] b\n[3] c\n[4] d\n[0] CANCEL\n\nWhich? [1...4 / 0]: 2\n' +
        '\n[1] a\n[2] b\n[0] CANCEL\n\nWhich? [1, 2, 0]: 0\nAnn|31|RED|Oslo||true|1|-1\n',
    );
  });

  test('ways of reading share one input', () => {
    expect(seen.mixed.printed).toBe("A? 1\n[ '1', '2\\n3' ]\n");
  });

  test('a program that has printed gets its data a line at a time', () => {
    expect(seen.conversation.printed).toBe("Type:\n[ 'a\\n' ]\n[ 'b\\n' ]\n");
  });

  test("a test's files are found by any path, and changes are recorded", () => {
    expect(seen.files.printed).toBe("/submission [ 'data' ] false\n");
    expect(seen.files.written).toEqual({ 'data/b.txt': 'aaaa', 'old.txt': null });
  });

  test('errors print without a stack', () => {
    expect(seen.errors.printed).toBe(
      '[TypeError: too long] [ [Late [Error]: very] { days: 2, [cause]: [RangeError: far] } ]\n' +
        '[Error: formatted] <ref *1> [Error: loop] { self: [Circular *1] }\n[Error: shown]\n',
    );
  });

  test('console.time reads the virtual clock', () => {
    expect(seen.clock.printed).toBe('nap: 1.500s\n');
  });

  test("crypto's randomness follows the seed", () => {
    expect(seen.seededAgain.printed).toBe(seen.seeded.printed);
    expect(seen.seededOtherwise.printed).not.toBe(seen.seeded.printed);
  });

  test.each([
    ['named', 'node:child_process'],
    ['nested', 'http'],
    ['extended', 'left-pad'],
    ['dynamic', 'chalk'],
  ])('another module fails when it is used (%s)', (name, module) => {
    const message = expect.stringMatching(
      new RegExp(`^The module "${module}" cannot be used here.* assert, .* readline, `),
    );
    expect(seen[name]).toMatchObject({ printed: 'imported\n', outcome: { error: { origin: 'sandbox', message } } });
  });

  test('an unsupported member and fetch are refused by name', () => {
    expect(seen.member.outcome.error).toMatchObject({ origin: 'sandbox', message: expect.stringMatching(/^watch of/) });
    expect(seen.fetch.outcome.error).toMatchObject({ origin: 'sandbox', message: expect.stringMatching(/^fetch/) });
  });

  test('a case finds nothing of the one before it', () => {
    expect(seen.untidy.outcome.kind).toBe('returned');
    expect(seen.afterUntidy.printed).toBe("default: 1\na\n{} [ [ 'a' ] ] []\n> b\n<Buffer 63 0a>\n");
  });

  test('an endless loop of prints is stopped', () => {
    expect(seen.flood.outcome.kind).toBe('stopped');
  });
});
