// The one unit of work: a plan and a submission to its marks.
import { TooComplexError } from '../compile/compiler.js';
import type { Plan, PlannedQuestion } from '../model/plan.js';
import { type CaseReport, type MarkedSubmission, type QuestionResult, roundedMark } from '../model/results.js';
import type { Submission } from '../model/submission.js';
import { SubmissionRun } from '../kinds/submission-run.js';
import { type Marked, markTested } from '../kinds/tested/mark.js';
import { faultResult, reportOn, settledResult } from '../kinds/tested/result.js';
import { requireRecursion } from '../kinds/tested/required-recursion.js';
import { lightGroups, runAhead } from '../kinds/tested/run-ahead.js';
import { judgeEveryCase } from '../kinds/tested/run-tests.js';
import { markStudentTests } from '../kinds/student-tests/mark.js';
import { refuseUnfairFailure } from '../kinds/tested/unasked-names.js';
import type { PlanRuntime } from '../kinds/plan-runtime.js';

export interface MarkOptions {
  /** Only the questions with these ids. */
  questions?: string[];
  /** False saves the type check, for code whose diagnostics nobody reads. */
  checksTypes?: boolean;
  signal?: AbortSignal;
}

export interface Explained {
  result: QuestionResult;
  cases: { test: string; passed: boolean; report: CaseReport }[];
}

async function markQuestion(candidate: SubmissionRun, plan: Plan, question: PlannedQuestion): Promise<Marked> {
  if (question.kind === 'manual') return { result: settledResult(question, 'manual') };
  try {
    if (question.kind === 'student-tests') {
      const result = await markStudentTests(candidate, question);
      return {
        result: { ...result, ...roundedMark(result.mark, result.maxMark), countsBugs: question.targets && true },
      };
    }
    const marked = await requireRecursion(candidate, await markTested(candidate, question, plan.typeErrors));
    refuseUnfairFailure(candidate, question, marked.result);
    const { result } = marked;
    if (result.status !== 'correct') result.place ??= candidate.analysisOf(question).place;
    if (candidate.compiled.stalled) result.unrepeatable = true;
    return { ...marked, result: { ...result, ...roundedMark(result.mark, result.maxMark) } };
  } catch (error) {
    return { result: faultResult(question, error) };
  }
}

/** For a submission that could not be compiled or run at all. */
function failedWhole(question: PlannedQuestion, error: unknown): QuestionResult {
  if (question.kind === 'manual') return settledResult(question, 'manual');
  if (!(error instanceof TooComplexError)) return faultResult(question, error);
  return { ...settledResult(question, 'compile-error', { message: error.message }), unrepeatable: true };
}

function examine<Result>(
  runtime: PlanRuntime,
  { files }: Submission,
  questions: PlannedQuestion[],
  { checksTypes = true, signal }: MarkOptions,
  work: (candidate: SubmissionRun) => Promise<Result>,
): Promise<Result> {
  const needs = questions.flatMap((question) => (question.kind === 'tested' ? question.need : []));
  return SubmissionRun.examine(runtime, { files, needs, checksTypes, signal }, work);
}

/** Results are stored, cached and queued as JSON. Passing through it here makes them the same whichever way they came. */
function asStored<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}

export async function mark(
  runtime: PlanRuntime,
  plan: Plan,
  submission: Submission,
  options: MarkOptions = {},
): Promise<MarkedSubmission> {
  const questions = plan.questions.filter(({ id }) => options.questions?.includes(id) ?? true);
  const { refusal: message } = submission;
  if (message !== undefined) {
    return asStored({
      diagnostics: [],
      questions: questions.map((question) => settledResult(question, 'missing', { message })),
    });
  }
  const marked = examine(runtime, submission, questions, options, async (candidate) => {
    const results: QuestionResult[] = [];
    for (const group of lightGroups(questions)) {
      await runAhead(candidate, group);
      for (const question of group) results.push((await markQuestion(candidate, plan, question)).result);
    }
    return { diagnostics: candidate.compiled.diagnostics, questions: results };
  });
  return asStored(
    await marked.catch((error: unknown) => ({
      diagnostics: [],
      questions: questions.map((one) => failedWhole(one, error)),
    })),
  );
}

/** Marks one question, and then runs and reports every one of its cases. */
export async function explain(
  runtime: PlanRuntime,
  plan: Plan,
  submission: Submission,
  question: PlannedQuestion,
): Promise<Explained> {
  if (submission.refusal !== undefined)
    return { result: settledResult(question, 'missing', { message: submission.refusal }), cases: [] };
  const explained = examine(runtime, submission, [question], {}, async (candidate): Promise<Explained> => {
    const { result, questionRun } = await markQuestion(candidate, plan, question);
    const cases: Explained['cases'] = [];
    if (!questionRun) return { result, cases };
    for (const test of questionRun.question.tests) {
      for (const judged of await judgeEveryCase(questionRun, test)) {
        cases.push({
          test: test.name,
          passed: judged.verdict.kind === 'passed',
          report: reportOn(questionRun.question, judged),
        });
      }
    }
    // A leak fails no case on its own.
    for (const { name, report } of result.tests) {
      const isListed = cases.some(({ test, passed }) => test === name && !passed);
      if (report?.afterEarlierCall && !isListed) cases.push({ test: name, passed: false, report });
    }
    return { result, cases };
  });
  return asStored(await explained.catch((error: unknown) => ({ result: failedWhole(question, error), cases: [] })));
}
