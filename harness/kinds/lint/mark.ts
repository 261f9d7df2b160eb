// Lints a submission, and takes marks off for each problem.
import { withImportedFiles } from '../../model/imports.js';
import { describePlace } from '../../model/problem.js';
import { baseName, withoutExtension } from '../../model/resolve-import.js';
import { type Diagnostic, type QuestionResult, roundedMark } from '../../model/results.js';
import { counted, cutText } from '../../model/show.js';
import { isCodeFile, isTestFile, isToolFile, type SourceFile } from '../../model/submission.js';
import type { Explained } from '../kind.js';
import type { SubmissionRun } from '../plan-runtime.js';
import { faultResult, QuestionFault, settledResult } from '../results.js';
import { runEslint } from './linter.js';
import type { LintJob, LintMessage } from './protocol.js';
import type { LintPlan } from './types.js';

/** All problems count, but only this many are listed. */
const MOST_LISTED = 200;
const LONGEST_MESSAGE = 400;

export function describeMessage({ file, line, message, rule }: LintMessage): Diagnostic {
  const text = cutText(message, LONGEST_MESSAGE);
  return { kind: 'note', place: { file, line }, message: rule ? `${text} (ESLint's rule \`${rule}\`)` : text };
}

/** A tool could load a student's settings by itself, or a file of theirs that has the name of one of the instructor's. */
function readableFiles({ setup }: LintPlan, files: SourceFile[]): SourceFile[] {
  const taken = new Set(setup.files.map(({ path }) => withoutExtension(path)));
  return files.filter(
    ({ path }) =>
      !isToolFile(baseName(path)) && !/^eslint|(^|\/)node_modules\//.test(path) && !taken.has(withoutExtension(path)),
  );
}

/** Code that a student was given, or has not started on, is not theirs to answer for. */
async function jobFor(question: LintPlan, { files: all, runtime, compiled }: SubmissionRun): Promise<LintJob> {
  const { starter } = runtime.compiledReference;
  const own = readableFiles(question, all);
  const code = own.filter(({ path }) => isCodeFile(path) && !isTestFile(path) && !question.given.includes(path));
  const unwritten = await runtime.pools.compiler.run('findUnwritten', { files: code, starter });
  const paths = code.map(({ path }) => path).filter((path) => !unwritten.includes(path));
  const holdAnswers = compiled.scope.flatMap(([, bindings]) => bindings.map(({ module }) => module));
  const entries = paths.filter((path) => question.covered.includes(path) || holdAnswers.includes(path));
  const needed = entries.length > 0 ? [...withImportedFiles(entries, own)] : paths;
  const files = [
    ...own,
    ...readableFiles(question, starter).filter((file) => !own.some(({ path }) => path === file.path)),
  ];
  return { paths, needed, files, standIn: question.covered[0] };
}

async function markQuestion(question: LintPlan, submission: SubmissionRun): Promise<QuestionResult> {
  const job = await jobFor(question, submission);
  if (job.paths.length === 0)
    return settledResult(question, 'missing', { message: 'There is no code of yours to lint yet.' });
  const reply = await runEslint(submission.runtime, question.setup, job, submission.signal);
  if (reply.kind === 'failed') throw new QuestionFault(`ESLint failed. ${reply.message}`);

  // ESLint finds nothing else in a file with a syntax error, so that must not cost less than the problems would.
  const broken = reply.messages.find(({ file, rule }) => rule === undefined && job.needed.includes(file));
  if (broken) {
    const { place, message } = describeMessage(broken);
    return settledResult(question, 'compile-error', {
      place,
      message: `ESLint cannot read your code, so mend this first. ${message}`,
    });
  }
  const { marks, perProblem } = question;
  const count = reply.messages.length;
  if (count === 0) return { ...settledResult(question, 'correct'), mark: marks, passed: 1, total: 1 };
  const cost = perProblem < marks ? `Each costs ${counted(perProblem, 'mark')}.` : 'The marks need code with none.';
  const message = `ESLint found ${counted(count, 'problem')}, listed with the problems in your code. ${cost}`;
  return {
    ...settledResult(question, 'rule-broken', { message }),
    ...roundedMark(Math.max(0, marks - count * perProblem), marks),
    diagnostics: reply.messages.slice(0, MOST_LISTED).map(describeMessage),
  };
}

export async function markLint(questions: LintPlan[], submission: SubmissionRun): Promise<QuestionResult[]> {
  const results: QuestionResult[] = [];
  for (const question of questions)
    results.push(await markQuestion(question, submission).catch((error: unknown) => faultResult(question, error)));
  return results;
}

/** Each problem is a case that failed. */
export async function explainLint(question: LintPlan, submission: SubmissionRun): Promise<Explained> {
  const [result] = (await markLint([question], submission)) as [QuestionResult];
  const cases = (result.diagnostics ?? []).map(({ place, message }) => {
    const call = place ? describePlace(place) : '';
    return {
      test: 'ESLint',
      passed: false,
      report: { call, aspect: 'error' as const, expected: 'no problem', got: message },
    };
  });
  return { result, cases };
}
