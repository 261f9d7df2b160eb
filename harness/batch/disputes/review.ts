// The instructor's decision on a dispute.
import { resolve } from 'node:path';
import { readAssignment } from '../../assignment/read-assignment.js';
import { addDropped, keepFailures } from '../../course/edit-spec.js';
import { quote, quoteAll } from '../../course/wording.js';
import { CachedEngine } from '../../engine/cache/cached-engine.js';
import { openStore } from '../../engine/cache/store.js';
import { withEngine } from '../../engine/local-engine.js';
import { readResults } from '../../files/read-results.js';
import { randomTestsOf } from '../../kinds/tested/questions.js';
import { InputError } from '../../model/problem.js';
import type { Dispute, Results } from '../../model/results.js';
import type { Assignment, TestedQuestion } from '../../model/spec.js';
import { changedQuestions, recordOf } from '../last-run.js';
import { cacheFolder, reportsFolder } from '../locations.js';
import { unknownQuestion } from '../unknown-question.js';
import { chooseDropped, type Dropped, type ReviewContext } from './choose-dropped.js';

export interface ReviewOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  assignment: string;
  /** The folder of the stored results. Default: `reports/<assignment>` in the course. */
  results?: string;
}

export interface Review {
  results: Results;
  /** The stored disputes that wait for a decision. */
  disputes: Dispute[];
  /** The questions whose disputes are out of date, because they were settled or changed after the class was marked. */
  outdated: string[];
}

export interface SettleOptions extends ReviewOptions {
  question: string;
  /** `keep`: the failures stand. `drop`: inputs of that kind are no longer drawn. */
  decision: 'keep' | 'drop';
}

export interface Settlement {
  /** The question's file, relative to the course. */
  file: string;
  dropped?: Dropped;
}

async function readCourse(options: ReviewOptions): Promise<{ assignment: Assignment; results: Results }> {
  const course = resolve(options.course ?? '.');
  const assignment = await readAssignment(course, options.assignment);
  const results = await readResults(options.results ?? reportsFolder(course, assignment.name), assignment.name);
  return { assignment: { ...assignment, seed: results.seed }, results };
}

async function withReview<Result>(
  options: ReviewOptions,
  work: (review: Review, context: ReviewContext) => Promise<Result>,
): Promise<Result> {
  const { assignment, results } = await readCourse(options);
  return withEngine(async (engine) => {
    const plan = await new CachedEngine(engine, openStore(cacheFolder(assignment.courseDir))).prepare(assignment);
    const isOpen = ({ question, test, students }: Dispute): boolean => {
      const random = randomTestsOf(assignment.questions.find(({ id }) => id === question))[test];
      const hasChanged = students.some((id) => changedQuestions(plan, recordOf(results, id)).includes(question));
      return random !== undefined && !random.keep && !hasChanged;
    };
    const { disputes: stored = [], students } = results;
    const outdated = [...new Set(stored.filter((one) => !isOpen(one)).map(({ question }) => question))];
    return work({ results, disputes: stored.filter(isOpen), outdated }, { engine, assignment, plan, students });
  });
}

/** The disputes of the last run of `grade`. */
export function review(options: ReviewOptions): Promise<Review> {
  return withReview(options, async (found) => found);
}

function whyNoDispute(id: string, assignment: Assignment, { disputes, outdated }: Review): string {
  if (!assignment.questions.some((question) => question.id === id)) return unknownQuestion(id, assignment);
  if (outdated.includes(id))
    return `${quote(id)} was settled or has changed since the class was marked. Run "seedmark grade ${assignment.name}" first.`;
  const open = [...new Set(disputes.map(({ question }) => question))];
  const others = open.length > 0 ? `There is one about ${quoteAll(open, 'and')}.` : `${assignment.name} has none.`;
  return `There is no dispute about ${quote(id)}. ${others}`;
}

/** Writes the decision on all of a question's disputes into its file. The next `grade` applies it. */
export function settleDispute(options: SettleOptions): Promise<Settlement> {
  return withReview(options, async (found, context) => {
    const { assignment } = context;
    const disputes = found.disputes.filter(({ question }) => question === options.question);
    if (disputes.length === 0) throw new InputError(whyNoDispute(options.question, assignment, found));
    const question = assignment.questions.find(({ id }) => id === options.question) as TestedQuestion;
    const { file } = question.place;
    if (options.decision === 'keep') {
      const entries = disputes.map(({ test }) => question.tests.indexOf(randomTestsOf(question)[test]!));
      await keepFailures(assignment.courseDir, question, entries);
      return { file };
    }
    if (options.decision !== 'drop') throw new InputError('The decision must be "keep" or "drop".');
    const dropped = await chooseDropped(question, disputes, context);
    if (dropped.conditions.length === 0) {
      const message =
        'Nothing was dropped, because the students pass these inputs when they are run again. Mark the class with --no-cache.';
      throw new InputError([{ place: { file }, message }]);
    }
    await addDropped(assignment.courseDir, question, dropped.conditions);
    return { file, dropped };
  });
}
