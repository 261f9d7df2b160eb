import { join } from 'node:path';
import { readResults } from '../files/read-results.js';
import { nearest } from '../model/nearest.js';
import { plainLine } from '../model/plain-text.js';
import { InputError } from '../model/problem.js';
import type { Results, StudentResult } from '../model/results.js';
import { POST_PLATFORMS, type Delivery, type PostOptions } from './options.js';
import { github } from './platforms/github.js';
import { gitlab } from './platforms/gitlab.js';
import { postHere } from './post-here.js';
import { postToEach } from './post-to-each.js';

const DEFAULT_MAX_WAIT = 600;

/** Posts the class summary, one student's report, or each student's report to their own repository. */
export async function post(options: PostOptions): Promise<Delivery[]> {
  checkOptions(options);
  const { assignment, course = '.', env = process.env, maxWait = DEFAULT_MAX_WAIT, onNotice = () => {} } = options;
  const results = await readResults(options.results ?? join(course, 'reports', assignment), assignment);
  const student = options.student === undefined ? undefined : findStudent(results, options.student.normalize('NFC'));
  const platform = { github, gitlab }[options.to](env);
  const client = options.dryRun ? undefined : await platform.connect({ maxWait, onNotice });
  const posting = { options: { ...options, env }, results, platform, client };
  if (options.roster !== undefined) return postToEach(posting, options.roster, student);
  const delivery = await postHere(posting, student);
  options.onDelivery?.(delivery);
  return [delivery];
}

/** Finds a student by their id, or by another of their ids that nobody shares. */
function findStudent({ students, assignment }: Results, id: string): StudentResult {
  const aliased = students.filter(({ otherIds }) => otherIds?.includes(id));
  const student = students.find((each) => each.id === id) ?? (aliased.length === 1 ? aliased[0] : undefined);
  if (student) return student;
  const ids = students.map((each) => each.id);
  const guess = nearest(id, ids);
  const wayOut = guess ? `Did you mean "${guess}"?` : 'Mark their submission first.';
  throw new InputError(plainLine(`The results of ${assignment} have no student "${id}". ${wayOut}`));
}

function checkOptions(options: PostOptions): void {
  const { to, pr = 1, maxWait = DEFAULT_MAX_WAIT } = options;
  if (!POST_PLATFORMS.includes(to)) throw new InputError(`--to takes ${POST_PLATFORMS.join(' or ')}.`);
  // A script's unset variable must not turn one student's report into the class summary.
  for (const name of ['student', 'roster', 'results'] as const) {
    if (options[name] === '') throw new InputError(`--${name} is empty. Give it a value, or leave it out.`);
  }
  if (!Number.isSafeInteger(pr) || pr < 1) throw new InputError("--pr takes a request's number, such as 12.");
  if (!(maxWait >= 0 && maxWait <= 86_400)) throw new InputError('--max-wait takes from 0 to 86400 seconds.');
}
