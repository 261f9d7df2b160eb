import { setTimeout as sleep } from 'node:timers/promises';
import { describeMismatch, describeStudent, matchPeople } from '../intake/roster/roster-match.js';
import { readRoster, type RosterEntry } from '../intake/roster/roster.js';
import { groupBy } from '../model/group-by.js';
import { plainLine } from '../model/plain-text.js';
import { InputError, type Problem } from '../model/problem.js';
import type { StudentResult } from '../model/results.js';
import { fitComment, postOrUpdate, studentComment } from './comment.js';
import type { Delivery, PostRun } from './options.js';
import { RefusedRequest } from './platforms/api.js';
import { describeDestination, type Platform } from './platforms/platform.js';

/** GitHub asks for this pause between writes, which keeps a class under its 80 a minute. */
const PAUSE_MS = 1_000;

/** Posts each student's report to their own repository. One repository's refusal stops no other. */
export async function postToEach(posting: PostRun, roster: string, only?: StudentResult): Promise<Delivery[]> {
  // The whole class is matched even for one student, so that a row that two could claim goes to neither.
  const recipients = await readRecipients(roster, posting.results.students, posting.platform);
  const deliveries: Delivery[] = [];
  for (const recipient of recipients.filter(({ student }) => !only || student === only)) {
    if (['posted', 'updated'].includes(deliveries.at(-1)?.outcome ?? '')) await sleep(PAUSE_MS);
    const delivery = { student: recipient.student.id, ...(await postTo(posting, recipient)) };
    posting.options.onDelivery?.(delivery);
    deliveries.push(delivery);
  }
  return deliveries;
}

async function postTo({ options, results, platform, client }: PostRun, recipient: Recipient): Promise<Delivery> {
  if ('reason' in recipient) return { outcome: 'unaddressed', reason: recipient.reason };
  const { student, repository } = recipient;
  const there = { repository, request: options.pr };
  const destination = describeDestination(there);
  const body = fitComment(studentComment(results, student, options.release ?? false), platform.commentBytes);
  if (!client) return { outcome: 'dry-run', destination, body };
  try {
    if (!options.force && (await client.isPublic(repository))) {
      const reason = `Others could read the report in ${repository}. Make it private, or give --force.`;
      return { outcome: 'unaddressed', reason };
    }
    return { destination, ...(await postOrUpdate(client, there, body, { skipUnchanged: true })) };
  } catch (error) {
    if (error instanceof RefusedRequest) return { outcome: 'refused', destination, reason: error.message };
    throw error;
  }
}

/** A recipient is a student with either their repository or the reason why they have none. */
type Recipient = { student: StudentResult } & ({ repository: string } | { reason: string });

/** Reads each student's repository from the roster. A roster that could misdirect a report is refused at once. */
async function readRecipients(file: string, students: StudentResult[], platform: Platform): Promise<Recipient[]> {
  const { people } = await readRoster(file);
  const listed = people.map((person) => ({ ...person, path: repositoryPath(person.repository ?? '', platform) }));
  const problems = rosterProblems(listed, file, platform);
  if (problems.length > 0) throw new InputError(problems);

  return matchPeople(students, listed).map((match, index): Recipient => {
    const student = students[index]!;
    if (match.kind !== 'one') return { student, reason: describeMismatch(student, match, file) };
    const { path, line } = match.person;
    if (path) return { student, repository: path };
    return { student, reason: `${describeStudent(student)} has no repository on line ${line} of ${file}.` };
  });
}

function rosterProblems(
  people: (RosterEntry & { path?: string })[],
  file: string,
  { name, hosts }: Platform,
): Problem[] {
  const named = people.filter(({ repository }) => repository);
  if (named.length === 0) {
    return [{ place: { file }, message: 'This roster names no repository. Add a column "repository" of owner/name.' }];
  }
  const sharing = groupBy(named, ({ path }) => path?.toLowerCase());
  return named.flatMap(({ path, line }) => {
    const problem = (message: string): Problem => ({ place: { file, line }, message });
    // The cell is not quoted, since a clone's address may hold a token.
    if (!path) return problem(`This is no repository of ${name}. Write owner/name, or its address on ${hosts.at(-1)}.`);
    const first = sharing.get(path.toLowerCase())?.[0]?.line;
    const clash = `${path} is also on line ${first}, and each would see the other's report. Keep it in one row.`;
    return first === line ? [] : problem(plainLine(clash));
  });
}

/** Extracts `owner/name` from a cell that holds either that or the repository's web or git address. */
function repositoryPath(cell: string, { hosts, repositoryForm }: Platform): string | undefined {
  const [, host = '', rest = cell] = /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+\/|[:/])(.+)$/.exec(cell) ?? [];
  const isOurs = hosts.includes(host.toLowerCase().replace(/^www\./, ''));
  const path = (isOurs ? rest : cell).replace(/(\.git)?\/*$/i, '');
  return repositoryForm.test(path) ? path : undefined;
}
