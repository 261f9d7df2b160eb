import { describe, expect, it } from 'vitest';
import { classOf, student } from '../report/made-up.js';
import { posting } from './posting.js';
import { standIn, type StandIn } from './stand-in.js';

const IDS = ['s001', 's002', 's003'];
const results = classOf(IDS.map((id) => student(id)));
const withRoster = (server: StandIn, ...cells: string[]) =>
  posting(server, results, {
    'roster.csv': `ID;Repository\n${cells.map((cell, at) => `${IDS[at]};${cell}`).join('\n')}`,
  });
const delivered = ({ comments }: StandIn) => comments.map(({ thread, body }) => [thread, ...body.match(/s00\d/g)!]);

describe.concurrent('post --roster', () => {
  it('posts each report to its own repository, and nothing twice after stopping halfway', async (context) => {
    const server = await standIn(context);
    const { post } = withRoster(server, 'school/a', 'https://github.com/school/b.git', 'git@github.com:school/c.git');
    server.interfere = ({ path }) => (path.includes('/c') && !path.includes('/comm') ? { status: 429 } : undefined);
    expect((await post('--to github --roster roster.csv --max-wait 0')).code).toBe(3);

    Object.assign(server, { interfere: () => undefined, head: 'decaf02' });
    const { code, stdout } = await post('--to github --roster roster.csv');
    expect([code, server.writes().length, stdout.match(/^\w+/gm)]).toEqual([0, 3, ['Left', 'Left', 'Posted']]);
    expect(delivered(server)).toEqual([
      ['school/a/commits/c0ffee1', 's001'],
      ['school/b/commits/c0ffee1', 's002'],
      ['school/c/commits/decaf02', 's003'],
    ]);
  });

  it('goes on past a repository that is gone or public', async (context) => {
    const server = await standIn(context);
    const { post } = withRoster(server, 'school/gone', 'school/public', 'school/c');
    const { code, stderr } = await post('--to github --roster roster.csv --pr 1');
    expect([code, delivered(server)]).toEqual([3, [['school/c/issues/1', 's003']]]);
    expect(stderr).toMatch(/s001.*404.*\n.*s002.*Make it private/);
  });

  it('lists the students whom the roster gives no repository', async (context) => {
    const server = await standIn(context);
    const { code, stderr } = await withRoster(server, 'group/sub/a', '').post('--to gitlab --roster roster.csv');
    expect([code, delivered(server)]).toEqual([2, [['group%2Fsub%2Fa/merge_requests/3', 's001']]]);
    expect(stderr).toMatch(/s002 has no repository on line 3.*\n.*s003 matches nobody/);
  });

  it('sends nothing by a roster that could misdirect a report', async (context) => {
    const server = await standIn(context);
    const { post } = withRoster(server, 'school/a', 'School/A', 'https://git.example/school/c');
    const { code, stderr } = await post('--to github --roster roster.csv');
    expect([code, server.seen]).toEqual([2, []]);
    expect(stderr).toMatch(/^roster.csv:3 .*also on line 2.*\nroster.csv:4 .*no repository of GitHub/);
  });
});
