import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readAssignment } from '../assignment/read-assignment.js';
import { withEngine } from '../engine/local-engine.js';
import { type ClassOptions, readClass } from '../intake/read-class.js';
import { haveSameInferredInputs } from '../kinds/question-digest.js';
import { intakeOptions } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import {
  type Adjustment,
  type CaseReport,
  filesMarkedFor,
  type QuestionResult,
  type Results,
  type StudentResult,
} from '../model/results.js';
import { type Submission, withoutBytes } from '../model/submission.js';
import { changedQuestions, lastResults, recordOf } from './last-run.js';
import { reportsFolder } from './locations.js';
import { SITE_FOLDER } from './sources/site-records.js';
import { StudentDirectory } from './students.js';
import { unknownQuestion } from './unknown-question.js';

export interface ExplainOptions {
  /** The course's folder. Default: the current one. */
  course?: string;
  assignment: string;
  student: string;
  question: string;
  /** The folder of the stored results. Default: `reports/<assignment>` in the course. */
  results?: string;
  /** Where the submission is now, if not where it was marked. */
  submissions?: string;
  /** Run the submission as it is now, and not the copy that was marked. */
  current?: boolean;
  /** Lets a real test runner run the student's code without bubblewrap. */
  trustSubmissions?: boolean;
}

export interface Explanation {
  student: string;
  seed: string;
  /** Absent if the question is newer than the stored results. */
  stored?: QuestionResult;
  /** What changed the stored mark of this question, or the total. */
  adjustments: Adjustment[];
  /** What the question gives now, before any adjustment. */
  result: QuestionResult;
  cases: { test: string; passed: boolean; report: CaseReport }[];
  questionChanged: boolean;
  /** Whether the stored mark came from other inferred inputs than those in `cases`. */
  casesChanged?: boolean;
  /** How the submission on disk compares with the one that was marked. */
  submission: 'same' | 'changed' | 'gone';
}

async function storedStudent(folder: string, options: ExplainOptions): Promise<[Results, StudentResult]> {
  const results = await lastResults(folder, options.assignment);
  if (!results) {
    throw new InputError(
      `There are no results in ${folder}. Run "seedmark grade ${options.assignment}" first, or give --results.`,
    );
  }
  const directory = new StudentDirectory(results.students);
  const student = directory.find(options.student);
  if (!student) throw new InputError(directory.whyNot(options.student, `the results of ${options.assignment}`));
  return [results, student];
}

/** The submission as it is on disk now, if it is still there. An appeal may come after the download was deleted. */
async function submissionNow(path: string, options: ClassOptions): Promise<Submission | undefined> {
  try {
    return (await readClass(path, options)).handIns[0];
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Runs every case behind one mark again, with the seed of the stored results. It uses no cache and writes nothing. */
export async function explain(options: ExplainOptions): Promise<Explanation> {
  const course = resolve(options.course ?? '.');
  const assignment = await readAssignment(course, options.assignment);
  if (!assignment.questions.some(({ id }) => id === options.question))
    throw new InputError(unknownQuestion(options.question, assignment));
  const [results, student] = await storedStudent(options.results ?? reportsFolder(course, assignment.name), options);
  const record = recordOf(results, student.id);

  return withEngine(
    async (engine) => {
      const plan = await engine.prepare({ ...assignment, seed: results.seed }, { questions: [options.question] });
      const path = options.submissions ?? resolve(course, record.submissions);
      const marked = { ...student, files: filesMarkedFor(student, options.question) };
      // An attempt on the site never changes.
      const now =
        record.submissions === SITE_FOLDER && options.submissions === undefined
          ? marked
          : await submissionNow(path, {
              ...intakeOptions(plan),
              only: student.handedInAs ?? student.id,
              due: assignment.due,
              timeZone: assignment.timeZone,
            });
      if (options.current && !now)
        throw new InputError(`${student.id} has no submission in ${path}. Say where it is with --submissions.`);
      const { id, files, refusal } = options.current ? now! : marked;
      const storedDigest = record.questionDigests[options.question];
      return {
        student: student.id,
        seed: results.seed,
        stored: student.questions.find((question) => question.id === options.question),
        adjustments: student.adjustments.filter(({ question = options.question }) => question === options.question),
        ...(await engine.explain(plan, { id, files, refusal }, options.question)),
        questionChanged: changedQuestions(plan, record).includes(options.question),
        casesChanged: storedDigest !== undefined && !haveSameInferredInputs(storedDigest, plan.questions[0]!.digest),
        submission: !now ? 'gone' : isDeepStrictEqual(withoutBytes(now.files), marked.files) ? 'same' : 'changed',
      };
    },
    { trustSubmissions: options.trustSubmissions },
  );
}
