// Keeps the platforms' gradebooks equal to the site's marks.
//
// There is no queue that a kill could lose. The database says what each gradebook is known to hold, and whatever differs
// from the present mark is sent. Scores go one at a time, each with a later timestamp, so an old mark cannot overtake a new.
import { setImmediate as yieldToEventLoop, setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../model/problem.js';
import { maxMarkOf } from '../../model/results.js';
import { MINUTE } from '../../model/time.js';
import type { Member } from '../people.js';
import type { ServedAssignment } from '../served-assignment.js';
import type { Site } from '../site.js';
import type { Accounts } from './accounts.js';
import type { UnsentScore } from './api.js';
import type { ResourceLink } from './claims.js';
import type { Platforms } from './platforms.js';
import type { Services } from './services.js';

/** Moodle counts whole seconds, and refuses a second score within the same one. */
const SECOND = 1_000;
const LONGEST_WAIT_MS = 10 * MINUTE;
const NO_ANSWER = 'It has been sent, and the platform has not answered yet.';

/** A link that has a column in the gradebook. */
interface GradedLink {
  id: number;
  course: number;
  platform: number;
  assignment: string;
  lineItem: string;
}

interface Score {
  activityProgress: 'Initialized' | 'Submitted';
  gradingProgress: 'NotReady' | 'PendingManual' | 'FullyGraded';
  scoreGiven?: number;
  scoreMaximum?: number;
  submission?: { submittedAt: string };
}

/** It is sent only to take back an earlier score. */
const NOT_BEGUN: Score = { activityProgress: 'Initialized', gradingProgress: 'NotReady' };

interface Delivery {
  /** The last score that the platform accepted, as JSON. */
  accepted: string | null;
  stampedAt: string;
  /** While there is one, the gradebook may hold anything. */
  problem: string | null;
}

interface Difference {
  score: Score;
  last?: Delivery;
}

export class Scores {
  /** When each assignment is next compared with the gradebooks. One that is absent is compared at once. */
  private readonly compareAt = new Map<string, number>();
  /** The scores that have failed, by link and user. */
  private readonly retries = new Map<string, { waitMs: number; at: number }>();

  constructor(
    private readonly site: Site,
    private readonly platforms: Platforms,
    private readonly accounts: Accounts,
    private readonly services: Services,
  ) {
    // One student's attempt can put others' marks on hold, so the whole class is compared.
    site.marks.on('change', (assignment) => this.compareAt.delete(assignment));
  }

  /** Notes what a launch says of its link. If its assignment or its column has changed, all its scores are sent anew. */
  saveLink(course: number, { id, lineItem }: ResourceLink, assignment: string | undefined): void {
    const { database } = this.site;
    const same = 'assignment IS ? AND line_item IS ?';
    const values = [course, id, assignment ?? null, lineItem ?? null];
    database.transaction(() => {
      database.run(`DELETE FROM lti_links WHERE course = ? AND resource_link = ? AND NOT (${same})`, ...values);
      if (assignment !== undefined && lineItem !== undefined)
        database.run('INSERT OR IGNORE INTO lti_links VALUES (NULL, ?, ?, ?, ?)', ...values);
    });
    this.compareSoon(assignment);
  }

  /** Without an assignment, all are compared. */
  compareSoon(assignment?: string): void {
    if (assignment === undefined) this.compareAt.clear();
    else this.compareAt.delete(assignment);
  }

  retryNow(): void {
    this.retries.clear();
    this.compareSoon();
  }

  /** Runs until the site stops. */
  async keepSending(): Promise<void> {
    const { stopping, log } = this.site;
    while (!stopping.aborted) {
      await this.sendDue().catch(
        (error: unknown) => stopping.aborted || log(`Sending scores failed: ${messageOf(error)}`),
      );
      await sleep(SECOND, undefined, { signal: stopping }).catch(() => {});
    }
  }

  /** How many scores have been tried and have not arrived. */
  failures(): number {
    const served = new Set(this.site.catalog.loaded().map(({ name }) => name));
    const sql = 'SELECT assignment FROM lti_scores JOIN lti_links ON id = link WHERE problem <> ?';
    return this.site.database
      .all<{ assignment: string }>(sql, NO_ANSWER)
      .filter(({ assignment }) => served.has(assignment)).length;
  }

  async overviewOf(course: number): Promise<{ graded: string[]; unsent: UnsentScore[] }> {
    const links = this.links().filter((link) => link.course === course);
    const unsent: UnsentScore[] = [];
    for (const link of links) {
      for await (const { person, score, last } of this.differences(link)) {
        const [mark, problem] = [score.scoreGiven ?? null, last?.problem ?? undefined];
        unsent.push({ assignment: link.assignment, student: person.id, name: person.name, mark, problem });
      }
    }
    return { graded: [...new Set(links.map(({ assignment }) => assignment))], unsent };
  }

  private links(): GradedLink[] {
    return this.site.database.all<GradedLink>(
      `SELECT lti_links.id, course, platform, assignment, line_item AS lineItem
       FROM lti_links JOIN lti_courses ON lti_courses.id = course ORDER BY assignment`,
    );
  }

  private async sendDue(): Promise<void> {
    const due = this.links().filter(({ assignment }) => (this.compareAt.get(assignment) ?? 0) <= Date.now());
    // An edit of the course's files is noticed only when someone looks, so every assignment is compared once a minute.
    for (const { assignment } of due) this.compareAt.set(assignment, Date.now() + MINUTE);
    for (const link of due) {
      for await (const { sub, ...difference } of this.differences(link)) {
        const key = `${link.id} ${sub}`;
        if ((this.retries.get(key)?.at ?? 0) <= Date.now()) {
          const waitMs = Math.min(2 * (this.retries.get(key)?.waitMs ?? SECOND), LONGEST_WAIT_MS);
          if (await this.send(link, sub, difference)) this.retries.delete(key);
          else this.retries.set(key, { waitMs, at: Date.now() + waitMs });
        }
        const planned = this.compareAt.get(link.assignment) ?? 0;
        this.compareAt.set(link.assignment, Math.min(planned, this.retries.get(key)?.at ?? planned));
      }
    }
  }

  /** Each mark is worked out only when its turn comes, so it is never stale. */
  private async *differences(link: GradedLink): AsyncGenerator<Difference & { sub: string; person: Member }> {
    const { catalog, database, people, stopping } = this.site;
    // Late days make a mark depend on the other assignments, so all of them must be loaded.
    const served = (await catalog.all()).find(({ name }) => name === link.assignment);
    if (!served || maxMarkOf(served.assignment.questions) === 0) return;
    for (const { sub, person } of this.accounts.studentsOf(link.course)) {
      await yieldToEventLoop();
      stopping.throwIfAborted();
      // Staff may have joined this record to another meanwhile.
      if (!people.find(person.id)) continue;
      const sql = 'SELECT accepted, stamped_at AS stampedAt, problem FROM lti_scores WHERE link = ? AND sub = ?';
      const last = database.get<Delivery>(sql, link.id, sub);
      const score = this.scoreOf(served, person);
      const isThere = last ? last.problem === null && last.accepted === JSON.stringify(score) : score === NOT_BEGUN;
      if (!isThere) yield { sub, person, score, last };
    }
  }

  /** The total that the student sees on the site. While it is unknown, the score has no number. */
  private scoreOf(served: ServedAssignment, person: Member): Score {
    const { marks } = this.site;
    const { mark, handedInAt } = marks.resultOf(served, person);
    if (!handedInAt && marks.overridesOf(served, person.id).every((row) => row.mark === undefined)) return NOT_BEGUN;
    const handedIn = {
      activityProgress: 'Submitted',
      submission: handedInAt ? { submittedAt: handedInAt } : undefined,
    } as const;
    if (mark === null) return { ...handedIn, gradingProgress: 'PendingManual' };
    const scoreMaximum = maxMarkOf(served.assignment.questions);
    return { ...handedIn, gradingProgress: 'FullyGraded', scoreGiven: mark, scoreMaximum };
  }

  /** Gives whether the platform accepted the score. */
  private async send(link: GradedLink, sub: string, { score, last }: Difference): Promise<boolean> {
    const { database, stopping } = this.site;
    const timestamp = new Date(Math.max(Date.now(), last ? Date.parse(last.stampedAt) + SECOND : 0)).toISOString();
    // The doubt is stored first, in case the site is killed before the answer comes. Nothing is stored for a removed link.
    const { changes } = database.run(
      `INSERT INTO lti_scores SELECT id, ?, NULL, ?, ? FROM lti_links WHERE id = ?
       ON CONFLICT DO UPDATE SET stamped_at = excluded.stamped_at, problem = coalesce(problem, excluded.problem)`,
      sub,
      timestamp,
      NO_ANSWER,
      link.id,
    );
    if (changes === 0) return true;
    // Unless it is told otherwise, Canvas counts every score as a further submission.
    const before = (JSON.parse(last?.accepted ?? '{}') as Partial<Score>).submission;
    const isNewWork = score.submission !== undefined && score.submission.submittedAt !== before?.submittedAt;
    const extension = { 'https://canvas.instructure.com/lti/submission': { new_submission: isNewWork } };
    const problem = await this.services
      .postScore(this.platforms.find(link.platform)!, link.lineItem, { userId: sub, timestamp, ...score, ...extension })
      .then(() => null, messageOf);
    stopping.throwIfAborted();
    const accepted = problem === null ? JSON.stringify(score) : (last?.accepted ?? null);
    database.run(
      'UPDATE lti_scores SET accepted = ?, problem = ? WHERE link = ? AND sub = ?',
      accepted,
      problem,
      link.id,
      sub,
    );
    return problem === null;
  }
}
