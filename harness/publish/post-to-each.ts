import { setTimeout as sleep } from 'node:timers/promises';
import type { StudentResult } from '../model/results.js';
import { fitLetter, studentLetter } from './letter.js';
import type { Delivery, Job } from './options.js';
import { placeComment } from './place-comment.js';
import { Refusal } from './platforms/api.js';
import { describeDestination } from './platforms/platform.js';
import { readRecipients, type Recipient } from './recipients.js';

/** GitHub asks for this pause between writes, which keeps a class under its 80 a minute. */
const PAUSE_MS = 1_000;

/** Posts each student's report to their own repository. One repository's refusal stops no other. */
export async function postToEach(job: Job, roster: string, only?: StudentResult): Promise<Delivery[]> {
  // The whole class is matched even for one student, so that a row that two could claim goes to neither.
  const recipients = await readRecipients(roster, job.results.students, job.platform);
  const deliveries: Delivery[] = [];
  for (const recipient of recipients.filter(({ student }) => !only || student === only)) {
    if (['posted', 'updated'].includes(deliveries.at(-1)?.outcome ?? '')) await sleep(PAUSE_MS);
    const delivery = { student: recipient.student.id, ...(await postTo(job, recipient)) };
    job.options.onDelivery?.(delivery);
    deliveries.push(delivery);
  }
  return deliveries;
}

async function postTo({ options, results, platform, session }: Job, recipient: Recipient): Promise<Delivery> {
  if ('reason' in recipient) return { outcome: 'unaddressed', reason: recipient.reason };
  const { student, repository } = recipient;
  const there = { repository, request: options.pr };
  const destination = describeDestination(there);
  const body = fitLetter(studentLetter(results, student, options.release ?? false), platform.commentBytes);
  if (!session) return { outcome: 'dry-run', destination, body };
  try {
    if (!options.force && (await session.isPublic(repository))) {
      const reason = `Others could read the report in ${repository}. Make it private, or give --force.`;
      return { outcome: 'unaddressed', reason };
    }
    return { destination, ...(await placeComment(session, there, body, { skipUnchanged: true })) };
  } catch (error) {
    if (error instanceof Refusal) return { outcome: 'refused', destination, reason: error.message };
    throw error;
  }
}
