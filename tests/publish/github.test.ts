import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { classOf, failed, student, studentSaying, UNRULY_PIECES, wrong } from '../report/made-up.js';
import { writeTree } from '../support/folders.js';
import { CLASS, PLACE, posting } from './posting.js';
import { atFirst, BOT, standIn, TOKEN } from './stand-in.js';

const PULL = 'school/course/issues/7';
const S001 = '--to github --pr 7 --student s001';
const READ_ONLY = { status: 403, data: { message: 'Resource not accessible by integration' } };
const invalid = (message: string) => ({ message: 'Validation Failed', errors: [{ code: 'custom', message }] });

describe.concurrent('post --to github', () => {
  it("writes the summary, the annotations and a comment on the event's pull request", async (context) => {
    const server = await standIn(context);
    const { course, post } = posting(server, CLASS, {
      'event.json': { pull_request: { number: 7 } },
      'submissions/lab/s001/src/Answer.TS': CLASS.students[0]!.files[0]!.text.replaceAll('\n', '\r\n'),
      'submissions/lab/s002/answer.ts': CLASS.students[0]!.files[0]!.text,
    });
    const env = { GITHUB_EVENT_PATH: 'event.json', GITHUB_STEP_SUMMARY: 'summary.md', GITHUB_WORKSPACE: course };
    const { code, stdout } = await post('--to github --student s001', env);

    expect([code, server.writes()]).toEqual([0, [`POST /repos/${PULL}/comments`]]);
    const { body } = server.comments[0]!;
    expect(body).toContain('# Lab: 0 / 1');
    expect(body).toContain('held back until your instructor releases them');
    expect(readFileSync(join(course, 'summary.md'), 'utf8').trim()).toBe(body.trim());
    expect(stdout).toMatch(
      /^::error title=double,file=submissions\/lab\/s001\/src\/Answer.TS,line=2::.*%0A.*50%25 off/,
    );
    expect(stdout).toContain('Posted the report of s001 to school/course#7.');
    expect(body + stdout).not.toMatch(new RegExp(`HIDDEN|DRAWN|s002|${TOKEN}`));
  });

  it('updates our comment on the third page, and not those that copy its marker', async (context) => {
    const server = await standIn(context);
    const { post } = posting(server);
    await post(S001);
    const { body } = server.comments.pop()!;
    for (const author of ['s002', 'another-app[bot]']) server.add(PULL, author, body);
    while (server.comments.length < 230) server.add(PULL, BOT, `> ${body}`);
    const ours = server.add(PULL, BOT, body);

    expect((await post(`${S001} --release`)).stdout).toContain('Updated the report of s001');
    expect(server.writes().slice(1)).toEqual([`PATCH /repos/school/course/issues/comments/${ours.id}`]);
    expect(ours.body).toContain('double(DRAWN)');
    expect(ours.body).not.toContain('HIDDEN');
  });

  it.for(['teacher', 'marking-app[bot]'])('knows the comments of %s on a commit', async (login, context) => {
    const server = Object.assign(await standIn(context), { login });
    const { post } = posting(server);
    const env = {
      GITHUB_SHA: 'abc1234',
      GITHUB_REF: 'refs/heads/main',
      GITHUB_GRAPHQL_URL: `${server.origin}/graphql`,
    };
    await post('--to github', env);
    const { body } = server.comments.pop()!;
    server.add('school/course/commits/abc1234', BOT, body);
    server.add('school/course/commits/abc1234', login, body);
    await post('--to github', env);
    expect(server.writes().at(-1)).toBe('PATCH /repos/school/course/comments/2');
    expect(body).toContain('1 of 2 (50%)');
    expect(body).toContain('The code ran without bubblewrap');
    expect(body).not.toContain('s001');
  });

  it("keeps each student's comment apart, and shows counterexamples after their own due time", async (context) => {
    const server = await standIn(context);
    const [first] = CLASS.students;
    const students = [first!, { ...first!, id: 's002', due: '2999-01-01T00:00:00Z' }];
    const { post } = posting(server, classOf(students, { due: '2020-01-01T00:00:00Z' }));
    for (const id of ['s001', 's002']) await post(`--to github --student ${id}`, { GITHUB_REF: 'refs/pull/7/merge' });
    expect(server.comments.map(({ thread, body }) => [thread, body.includes('DRAWN')])).toEqual([
      [PULL, true],
      [PULL, false],
    ]);
  });

  it('waits as each kind of rate limit asks', async (context) => {
    const server = await standIn(context);
    const spent = {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': '1000000002',
      date: new Date(1e12).toUTCString(),
    };
    server.interfere = atFirst(
      'POST',
      { status: 403, headers: { 'retry-after': '1' } },
      { status: 429, headers: { 'retry-after': '1' } },
      { status: 403, headers: spent },
    );
    const { code, stderr } = await posting(server).post(S001);
    expect([code, server.comments.length, stderr.match(/\d+/g)]).toEqual([0, 1, ['1', '1', '2']]);
  });

  it('waits as often as --max-wait has time for, also where a comment came too quickly', async (context) => {
    const server = await standIn(context);
    const limit = { status: 422, headers: { 'retry-after': '1' }, data: invalid('was submitted too quickly') };
    server.interfere = atFirst('POST', ...Array(7).fill(limit));
    const { code, stderr } = await posting(server).post(`${S001} --max-wait 7`);
    expect([code, server.comments.length, stderr.match(/Waiting 1 second/g)?.length]).toEqual([0, 1, 7]);
  });

  it.for([
    ['was submitted too quickly', 'holds for 60 more seconds'],
    ['Commit has been locked', '422 (Validation Failed: Commit has been locked)'],
  ] as const)('reads the reason "%s" of a 422', async ([reason, words], context) => {
    const server = await standIn(context);
    server.interfere = atFirst('POST', { status: 422, data: invalid(reason) });
    const { code, stderr } = await posting(server).post(`${S001} --max-wait 30`);
    expect([code, stderr]).toEqual([3, expect.stringContaining(words)]);
  });

  it.for([
    ['', 0, 'in the job summary alone'],
    [' --roster roster.csv', 3, 'Did not post the report of s001'],
  ] as const)('names the cause where comments on commits are switched off%s', async ([more, exit, words], context) => {
    const server = await standIn(context);
    server.interfere = atFirst('POST', READ_ONLY);
    const { post } = posting(server, CLASS, { 'roster.csv': 'id,repository\ns001,school/lab-s001\n' });
    const env = { GITHUB_SHA: 'abc1234', GITHUB_STEP_SUMMARY: 'summary.md' };
    const { code, stdout, stderr } = await post(`--to github --student s001${more}`, env);
    expect([code, stdout + stderr]).toEqual([exit, expect.stringContaining(words)]);
    expect(stderr).toMatch(/comments on commits are switched off.*--pr/);
  });

  it('stops where a rate limit outlasts --max-wait', async (context) => {
    const server = await standIn(context);
    server.interfere = () => ({ status: 403, data: { message: 'You have exceeded a secondary rate limit.' } });
    const { code, stderr } = await posting(server).post(`${S001} --max-wait 30`);
    expect([code, server.seen.length]).toEqual([3, 1]);
    expect(stderr).toContain('holds for 60 more seconds');
  });

  it.for([
    ['a 500 before it landed', false, { status: 500 }],
    ['a 502 after it landed', true, { status: 502 }],
    ['no answer after it landed', true, 'hang up'],
  ] as const)('posts once after %s', async ([, lands, answer], context) => {
    const server = await standIn(context);
    server.interfere = atFirst('POST', (_, carryOut) => {
      if (lands) carryOut();
      return answer;
    });
    const { code } = await posting(server).post(S001);
    expect([code, server.comments.length, server.writes().length]).toEqual([0, 1, lands ? 1 : 2]);
  });

  it('gives up on a lasting fault, and does not repeat a token that the server quotes', async (context) => {
    const server = await standIn(context);
    server.interfere = () => ({ status: 503, data: { message: `No service for ${TOKEN}\n::error::x` } });
    const { code, stderr } = await posting(server).post(S001);
    expect([code, server.seen.length]).toEqual([3, 4]);
    expect(stderr).toMatch(/^GitHub answered 503 \(No service for \*\*\* ::error::x\) to GET .*\n$/);
  });

  it('refuses a bad token at once', async (context) => {
    const server = await standIn(context);
    const { code, stderr } = await posting(server).post(S001, { GITHUB_TOKEN: 'stale' });
    expect([code, server.seen.length]).toEqual([3, 1]);
    expect(stderr).toMatch(/401 \(Bad credentials\).*GITHUB_TOKEN is wrong or has expired/);
  });

  it.for([
    ['s001/course', 0, 'in the job summary alone'],
    ['school/course', 3, 'pull-requests: write'],
  ] as const)('meets a read-only token on a branch of %s', async ([source, exitCode, words], context) => {
    const server = await standIn(context);
    server.interfere = atFirst('POST', READ_ONLY);
    const event = { pull_request: { number: 7, head: { repo: { full_name: source } } } };
    const { course, post } = posting(server, CLASS, { 'event.json': event });
    const { code, stdout, stderr } = await post(S001, {
      GITHUB_EVENT_PATH: 'event.json',
      GITHUB_STEP_SUMMARY: 'summary.md',
    });
    expect(code).toBe(exitCode);
    expect(stdout + stderr).toContain(words);
    expect(readFileSync(join(course, 'summary.md'), 'utf8')).toContain('# Lab');
  });

  it("cuts an oversized report at a question's end, and keeps to ten annotations", async (context) => {
    const server = await standIn(context);
    const long = failed({ message: '漢字 '.repeat(300), hint: 'The end.', place: PLACE });
    const questions = Array.from({ length: 60 }, (_, index) => wrong(`q${index}`, [long]));
    const { course, post } = posting(server, classOf([student('s001', questions)]));
    const { code, stdout } = await post(S001, { GITHUB_STEP_SUMMARY: 'summary.md' });
    const { body } = server.comments[0]!;
    expect([code, stdout.match(/^::error/gm)?.length]).toEqual([0, 10]);
    expect(Buffer.byteLength(body)).toBeGreaterThan(60_000);
    expect(body).toMatch(
      new RegExp(`The end.\n\n.*was cut here.* ${60 - body.match(/^## /gm)!.length} of 60 questions`),
    );
    expect(readFileSync(join(course, 'summary.md'), 'utf8').match(/^## /gm)).toHaveLength(60);
  });

  it('follows a renamed repository', async (context) => {
    const server = await standIn(context);
    server.interfere = ({ method, path }) =>
      path.includes('/old/')
        ? { status: method === 'GET' ? 301 : 307, headers: { location: server.origin + path.replace('old', 'course') } }
        : undefined;
    await posting(server).post(S001, { GITHUB_REPOSITORY: 'school/old' });
    expect(server.comments.map(({ thread }) => thread)).toEqual([PULL]);
  });

  it.for(['link', 'location'])('takes the token to no other origin by a %s header', async (header, context) => {
    const [server, other] = [await standIn(context), await standIn(context)];
    const headers = { [header]: header === 'link' ? `<${other.origin}/page>; rel="next"` : other.origin };
    server.interfere = () => ({ status: header === 'link' ? 200 : 302, headers, data: [] });
    const { code, stderr } = await posting(server).post(S001);
    expect([code, other.seen, server.writes()]).toEqual([3, [], []]);
    expect(stderr).toContain('The token was not sent there');
  });

  it("shows a dry run, in which a student's text is no command, and sends nothing", async (context) => {
    const server = await standIn(context);
    const { course, post } = posting(server, classOf([studentSaying(UNRULY_PIECES.join('\n'), 's001')]));
    const { code, stdout } = await post(`${S001} --dry-run`, {
      GITHUB_TOKEN: undefined,
      GITHUB_STEP_SUMMARY: 'summary.md',
    });
    expect([code, server.seen, existsSync(join(course, 'summary.md'))]).toEqual([0, [], false]);
    expect(stdout).toContain('Would post the report of s001 to school/course#7:\n\n<!-- seedmark');
    expect(stdout).not.toMatch(/^\s*::|##\[|[^\P{Cc}\n\t]/mu);
  });

  it.for([
    [
      '--to github --pr 7',
      { GITHUB_REPOSITORY: 'school/lab-S002' },
      'class summary was not posted, because school/lab-S002 is named for s002',
    ],
    ['--to github --pr 7', { GITHUB_WORKSPACE: 'kit' }, "holds a student's kit"],
    [S001, { GITHUB_REPOSITORY: 'school/lab-s002' }, 'The report of s001 was not posted'],
    ['--to github --pr 7 --student ', {}, '--student is empty'],
    ['--to github --pr 7 --student s0001', {}, 'Did you mean "s001"?'],
    ['--to github', {}, 'Give --pr, or set GITHUB_SHA'],
    [S001, { GITHUB_TOKEN: `${TOKEN}\nmore` }, 'Copy the token again'],
  ] as const)('refuses %s with %j', async ([args, env, words], context) => {
    const server = await standIn(context);
    const { course, post } = posting(server);
    writeTree(course, { 'kit/seedmark-kit.json': {} });
    const { code, stderr } = await post(args, env);
    expect([code, server.seen]).toEqual([2, []]);
    expect(stderr).toContain(words);
    expect(stderr).not.toContain(TOKEN);
  });
});
