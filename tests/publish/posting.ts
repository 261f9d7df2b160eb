import type { Results } from '../../harness/model/results.js';
import { classOf, failed, right, student, wrong } from '../report/made-up.js';
import { seedmark } from '../support/command.js';
import { makeFolder, type Tree } from '../support/folders.js';
import type { StandIn } from './stand-in.js';

export const PLACE = { file: 'answer.ts', line: 2 };

const tests = [
  failed({ place: PLACE, message: 'It is 50% off.' }),
  failed({ call: 'double(HIDDEN)' }, { name: 'Hidden test 1', kind: 'fixed', hidden: true }),
  failed({ call: 'double(DRAWN)' }, { name: 'Random tests', kind: 'random' }),
];

export const CLASS = classOf([student('s001', [wrong('double', tests)]), student('s002', [right('double')])]);

/** A course with these results, and `post` in it. */
export function posting(server: StandIn, results: Results = CLASS, tree: Tree = {}) {
  const course = makeFolder({ 'reports/lab/results.json': results, ...tree });
  const post = (args: string, env: Record<string, string | undefined> = {}) =>
    seedmark(['post', 'lab', ...args.split(' ')], { cwd: course, env: { ...server.env, ...env } });
  return { course, post };
}
