// The site's limits. docs/reference/site.md states them.
import { DAY, MINUTE } from '../model/time.js';

const MEGABYTE = 1024 * 1024;

export const SITE_LIMITS = {
  /** A request that holds an answer or an upload. A project of 20 MB is larger in base64. */
  answerBytes: 30 * MEGABYTE,
  /** Any other request. */
  bodyBytes: MEGABYTE,
  /** All of one person's attempts at one assignment. */
  storedBytes: 200 * MEGABYTE,
  attemptsPerQuestion: 1_000,
  /** Each person has this many requests at once, and gets them back at the steady rate. */
  requestBurst: 1_000,
  requestsPerSecond: 50,
  /** So many bytes of a body count as one more request. */
  bytesPerRequest: 200 * 1024,
  /** A larger answer lends no code to the answers to other questions. */
  lendingBytes: 200 * 1024,
  /** Checks, Prechecks and Runs that wait or run: of one person, and of the whole site. */
  jobsPerPerson: 20,
  jobs: 1_000,
  /** How long a job from CodeRunner waits for its turn. */
  jobeWaitMs: 30_000,
  /** The attachments from CodeRunner that are kept in memory. */
  jobeFiles: 100,
  /** Requests for type errors, which have a queue of their own. */
  typeChecks: { jobsPerPerson: 2, jobs: 100 },
  /** The call that Run is given, and its input. */
  runInputCharacters: 20_000,
  appealCharacters: 2_000,
  appealsPerQuestion: 10,
  /** A comment, a reason or a reply that staff write. */
  staffTextCharacters: 2_000,
  /** On one answer that is marked by hand. */
  lineComments: 200,
  lti: {
    /** From the start of a login to its launch. */
    loginMs: 10 * MINUTE,
    /** How far a platform's clock may differ from the site's. */
    clockSkewMs: MINUTE,
    sessionMs: DAY / 2,
    registrationMs: 7 * DAY,
    /** How long a platform may take to answer. */
    requestMs: 20_000,
    rosterPages: 1_000,
    /** The logins, the codes and the choices of an assignment that are kept in memory. */
    waiting: 10_000,
  },
};
