import { describe, expect, it } from 'vitest';
import { classOf, studentSaying } from '../report/made-up.js';
import { posting } from './posting.js';
import { atFirst, standIn } from './stand-in.js';

const REQUEST = '42/merge_requests/7';

describe.concurrent('post --to gitlab', () => {
  it('updates our note past short pages and a copy of it', async (context) => {
    const server = Object.assign(await standIn(context), { login: 'teacher' });
    const { post } = posting(server);
    const first = await post('--to gitlab --student s001', { CI_MERGE_REQUEST_IID: '7' });
    expect(first.stdout).toBe('Posted the report of s001 to school/course#7.\n');
    while (server.comments.length < 230) server.add(REQUEST, 's002', 'internal');
    server.add(REQUEST, 's002', server.comments[0]!.body);

    await post('--to gitlab --student s001', { CI_OPEN_MERGE_REQUESTS: 'other/course!2,school/course!7' });
    expect(server.writes()).toEqual([
      `POST /api/v4/projects/${REQUEST}/notes`,
      `PUT /api/v4/projects/${REQUEST}/notes/1`,
    ]);
  });

  it('posts once through a rate limit and a fault, with no quick action', async (context) => {
    const server = await standIn(context);
    server.interfere = atFirst('POST', { status: 429, headers: { 'retry-after': '1' } }, (_, carryOut) => ({
      ...carryOut(),
      status: 500,
    }));
    const { post } = posting(server, classOf([studentSaying('/merge\n```\n/close @all', 's001')]));
    expect([(await post('--to gitlab --pr 7 --student s001')).code, server.comments.length]).toEqual([0, 1]);
    expect(server.comments[0]!.body).toContain('/merge');
    // GitLab's extractor takes a slash in the first column alone.
    expect(server.comments[0]!.body).not.toMatch(/^\//m);
  });

  it.for([
    ['--pr 7', { GITLAB_TOKEN: 'a-job-token' }, 3, 'a job token cannot post'],
    ['--pr 7', { GITLAB_TOKEN: undefined }, 2, 'GITLAB_TOKEN is empty or not set'],
    ['--student s001', {}, 2, 'no merge request to comment on'],
  ] as const)('refuses %s with %j', async ([args, env, exitCode, words], context) => {
    const server = await standIn(context);
    const { code, stderr } = await posting(server).post(`--to gitlab ${args}`, env);
    expect([code, server.comments]).toEqual([exitCode, []]);
    expect(stderr).toContain(words);
  });
});
