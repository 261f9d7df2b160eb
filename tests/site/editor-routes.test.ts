import { describe, expect, it } from 'vitest';
import { CLASS_AND_ESSAY, COUNTER, DOUBLE, FUNCTIONS, GREETER, PROGRAM, QUADRUPLE } from './small-course.js';
import { servedCourse } from './student-browser.js';

const site = servedCourse({ ...FUNCTIONS, ...PROGRAM, ...CLASS_AND_ESSAY });
const sums = (question: string, route = '') => `assignments/sums/questions/${question}${route}`;
const answer = (text: string) => ({ files: { 'sums.ts': text } });

describe('Run', () => {
  const run = async (text: string, code: string, stdin = '', question = 'double') =>
    (await site.newClient()('POST', sums(question, '/run'), { ...answer(text), input: { code, stdin } })).body;

  it('gives what was printed and the last value, and reaches any top-level name', async () => {
    const text = `${DOUBLE}function ask() {\n  return Number(prompt('n? '));\n}\n`;
    expect(await run(text, 'const n: number = ask();\n[n, double(n)]', '21')).toEqual({
      printed: 'n? 21\n',
      value: '[21, 42]',
      written: [],
      diagnostics: [],
    });
  });

  it('runs the file from its first line if there is no call', async () => {
    expect(await run(`${DOUBLE}console.log(double(4));\n`, ' ')).toMatchObject({ printed: '8\n' });
  });

  it('never calls the reference, even for a name that marking takes from it, and costs no attempt', async () => {
    const request = site.newClient();
    for (const code of ['quadruple(1)', 'double(1)', 'secretHelper()', "require('./sums.ts').double(1)"]) {
      const { body } = await request('POST', sums('quadruple', '/run'), { ...answer(QUADRUPLE), input: { code } });
      expect(body.value, code).toBeUndefined();
      expect(body.failure.message, code).toMatch(/is not defined|does not have|was not found/);
    }
    expect((await request('GET', sums('quadruple'))).body).toMatchObject({ attempts: 0, history: [] });
    expect((await request('POST', sums('quadruple', '/check'), answer(QUADRUPLE))).body.status).toBe('correct');
  });

  it("uses the student's other answers, and names lines as they were typed", async () => {
    const request = site.newClient();
    await request('PUT', sums('double', '/draft'), answer(DOUBLE.replace('n * 2', 'n * 10')));
    const text = QUADRUPLE.replace('  return', "  if (n < 0) throw new RangeError('Negative');\n  return");
    const tried = async (code: string) =>
      (await request('POST', sums('quadruple', '/run'), { ...answer(text), input: { code } })).body;
    expect((await tried('quadruple(1)')).value).toBe('100');
    expect((await tried('quadruple(-1)')).failure).toEqual({
      message: 'Your code threw an error. RangeError: Negative',
      place: { file: 'sums.ts', line: 2 },
    });
  });

  it.each([
    ['a loop without end', DOUBLE, 'for (;;);', /stopped after/],
    ['a call that is no code', DOUBLE, 'double(', /not valid TypeScript/],
    ['a syntax error', DOUBLE.replace('n * 2', '(n'), 'double(1)', /has a syntax error/],
    ['too little input', DOUBLE, 'prompt()', /more input than you gave/],
  ])('explains %s', async (_, text, code, message) => {
    expect((await run(text, code)).failure.message).toMatch(message);
  });

  it('tells a program that it had too little input', async () => {
    const sent = { files: { 'greet.ts': GREETER }, input: { stdin: '' } };
    const { body } = await site.newClient()('POST', 'assignments/greet/questions/greet/run', sent);
    expect(body).toMatchObject({ printed: 'Name? ', failure: { message: expect.stringMatching(/more input/) } });
  });

  it('suggests the first example, in a form that shows what it does', async () => {
    const request = site.newClient();
    const suggestion = async (path: string) => (await request('GET', path)).body.customInput;
    expect(await suggestion(sums('double'))).toEqual({ code: 'double(2)', stdin: '' });
    expect(await suggestion('assignments/greet/questions/greet')).toEqual({ stdin: 'Ada\n' });
    expect(await suggestion('assignments/counter/questions/style')).toBeUndefined();
    const { code } = await suggestion(sums('negate'));
    const text = 'export function negate(all: number[]) {\n  all[0] = -1;\n}\n';
    expect(await run(text, code, '', 'negate')).toMatchObject({ printed: '[ -1, 2 ]\n' });
  });

  it('refuses what it cannot run, with the reason', async () => {
    const request = site.newClient();
    const refusals = [
      await request('POST', sums('double', '/run'), answer(DOUBLE)),
      await request('POST', sums('double', '/run'), { ...answer(DOUBLE), input: { stdin: 'x'.repeat(20_001) } }),
      await request('POST', sums('double', '/run'), { ...answer(''), input: { code: '1' } }),
      await request('POST', 'assignments/counter/questions/style/run', { ...answer(DOUBLE), input: {} }),
    ];
    expect(refusals.map(({ status }) => status)).toEqual([400, 400, 422, 404]);
    expect(refusals[1].body.error).toBe('input.stdin: Give 20000 characters at most.');
  });
});

describe('type errors', () => {
  it('have the line and the columns as they were typed, though code of another answer stands above them', async () => {
    const request = site.newClient();
    await request('PUT', sums('double', '/draft'), answer(`${DOUBLE.replace('n * 2', "'wrong too'")}`));
    const { body } = await request(
      'POST',
      sums('quadruple', '/diagnostics'),
      answer(QUADRUPLE.replace('(n))', "('n'))")),
    );
    expect(body.diagnostics).toEqual([
      {
        kind: 'type',
        message: "Argument of type 'string' is not assignable to parameter of type 'number'.",
        place: { file: 'sums.ts', line: 2 },
        columns: { from: 23, to: 26 },
      },
    ]);
  });

  it('know the support files, and nothing of the reference', async () => {
    const request = site.newClient();
    const messages = async (path: string, files: object) =>
      (await request('POST', `${path}/diagnostics`, { files })).body.diagnostics.map(({ message }) => message);
    expect(await messages('assignments/counter/questions/counter', { 'counter.ts': COUNTER })).toEqual([]);
    expect(await messages(sums('double'), { 'sums.ts': `${DOUBLE}secretHelpr();\nsecretHelper();\n` })).toEqual([
      "Cannot find name 'secretHelpr'.",
      "Cannot find name 'secretHelper'.",
    ]);
  });

  it("refuse one student's flood, and still answer another", async () => {
    const [flooding, other] = [site.newClient(), site.newClient()];
    const ask = (request: typeof other) => request('POST', sums('double', '/diagnostics'), answer(DOUBLE.repeat(200)));
    const [own, ...flood] = await Promise.all([ask(other), ...Array.from({ length: 30 }, () => ask(flooding))]);
    expect(own.status).toBe(200);
    expect(new Set(flood.map(({ status }) => status))).toEqual(new Set([200, 429]));
  });
});

it('serves the page under a policy that allows only its own files', async () => {
  const [first, second] = await Promise.all([fetch(site.url()), fetch(site.url())]);
  const policy = first.headers.get('Content-Security-Policy');
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(policy).not.toContain('unsafe');
  expect(policy).not.toBe(second.headers.get('Content-Security-Policy'));
});
