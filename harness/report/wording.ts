// Every kind of report shares this wording.
import type { HandFeedback } from '../model/hand-marking.js';
import { describePlace, type Problem } from '../model/problem.js';
import type {
  Aspect,
  CaseReport,
  Diagnostic,
  NamedPlace,
  QuestionResult,
  Status,
  TestResult,
} from '../model/results.js';
import { counted } from '../model/show.js';
import type { QuestionView } from '../model/student-view.js';

export const STATUS_WORDS: Record<Status, string> = {
  correct: 'Correct',
  wrong: 'Wrong answer',
  'runtime-error': 'Crashed',
  'compile-error': 'Does not compile',
  'limit-exceeded': 'Over a limit',
  'rule-broken': 'Breaks a rule',
  missing: 'Missing',
  'not-marked': 'Not marked',
  manual: 'Marked by hand',
  held: 'On hold',
};

export const OUTCOME_WORDS: Record<TestResult['outcome'], string> = {
  passed: 'passed',
  failed: 'failed',
  skipped: 'not run',
  undecided: 'decided at marking',
};

export const DIAGNOSTIC_WORDS: Record<Diagnostic['kind'], string> = {
  syntax: 'Syntax error',
  type: 'Type error',
  skipped: 'Skipped',
  note: 'Note',
};

/** Puts a diagnostic's kind before its message. */
export function labelled({ kind, message, place }: Diagnostic): Problem {
  return { place, message: `${DIAGNOSTIC_WORDS[kind]}: ${message}` };
}

/** What Expected and Got are, where that is not plain from the values. */
export const ASPECT_WORDS: Partial<Record<Aspect, string>> = {
  printed: 'printed text',
  arguments: 'arguments after the call',
  files: 'files written',
  odds: 'how often each result comes up',
};

/** A tone sums up how a question went, and chooses its sign and colour. */
export type Tone = 'good' | 'partly' | 'bad' | 'open';

export const TONE_SIGNS: Record<Tone, string> = { good: '✓', partly: '~', bad: '✗', open: '?' };

export const OUTCOME_TONES: Record<TestResult['outcome'], Tone> = {
  passed: 'good',
  failed: 'bad',
  skipped: 'open',
  undecided: 'open',
};

type QuestionMark = Pick<QuestionResult, 'status' | 'mark' | 'maxMark'>;

export function toneOf({ status, mark, maxMark }: QuestionMark): Tone {
  if (mark === null) return 'open';
  if (maxMark === 0) return status === 'correct' || status === 'manual' ? 'good' : 'bad';
  if (mark >= maxMark) return 'good';
  return mark > 0 ? 'partly' : 'bad';
}

/** Describes a question's status. A penalty or an override may have changed the mark, and the text then says so. */
export function statusText(question: QuestionMark & Pick<QuestionView, 'rawMark' | 'countsBugs' | 'bonus'>): string {
  const { status, mark, rawMark, countsBugs, bonus } = question;
  if (bonus) return `${statusText({ ...question, bonus: undefined })} (bonus question)`;
  const words = countsBugs && status === 'wrong' ? 'Misses bugs' : STATUS_WORDS[status];
  if (status === 'manual') return mark === null ? 'To be marked by hand' : STATUS_WORDS.manual;
  return rawMark === undefined || rawMark === mark ? words : `${words}, mark adjusted`;
}

/** Says how many tests passed. It is empty where that would tell the student nothing. */
export function tallyText({ status, passed, total, countsBugs }: QuestionView): string {
  return total === 0 || countsBugs || status === 'not-marked' ? '' : `${passed} of ${counted(total, 'test')} passed.`;
}

export function testsText(question: QuestionView): string {
  const tally = tallyText(question);
  const someSkipped = question.tests.some(({ outcome }) => outcome === 'skipped');
  return tally && someSkipped ? `${tally} Some were not run, as the mark was already decided.` : tally;
}

/** Marks are shown with all their decimals, so that they agree with the gradebook. */
export function markText(mark: number | null, maxMark: number): string {
  return `${mark ?? '–'} / ${maxMark}`;
}

export const OPEN_TOTAL = 'There is no total yet, because a question has no mark yet.';

export function signed(change: number): string {
  return change > 0 ? `+${change}` : String(change);
}

/** The result is 0% or 100% only if the share is exactly that. */
export function percent(part: number, whole: number): string {
  const rounded = whole === 0 ? 0 : Math.round((100 * part) / whole);
  return `${part > 0 && part < whole ? Math.min(99, Math.max(1, rounded)) : rounded}%`;
}

/** Lists a case's standard input and files. */
export function inputsOf({ stdin, files = {} }: CaseReport): { label: string; text: string }[] {
  const typed = stdin ? [{ label: 'Input', text: stdin }] : [];
  const given = Object.entries(files).map(([name, text]) => ({ label: `File ${name}`, text }));
  return [...typed, ...given].map(({ label, text }) => ({ label, text: text.replace(/\n$/, '') }));
}

export const WHERE_TO_LOOK = 'Where to look:';

export function lookAtText(places: NamedPlace[]): string {
  return `${WHERE_TO_LOOK} ${places.map(({ name, place }) => `\`${name}\` at ${describePlace(place)}`).join(', then ')}.`;
}

/** Splits a message at its `code` spans: the pieces at odd indexes are code. */
export function splitAtCode(message: string): string[] {
  return message.split(/`([^`\n]+)`/);
}

export const SIMILARITY_CAUTION =
  'Likeness is no proof of copying: short answers are often alike by chance. Read the code before you act. No mark depends on this.';

export function rubricItemText({ text, marks, ticked }: HandFeedback['items'][number]): string {
  return ticked ? `${text} (${signed(marks)})` : `Not given: ${text} (worth ${marks})`;
}

/** The rubric and the comments of a mark that was given by hand, with one entry for each. */
export function handFeedbackLines(feedback: HandFeedback | undefined): string[] {
  if (!feedback) return [];
  const { items, comment, lineComments } = feedback;
  return [
    ...items.map(rubricItemText),
    ...(comment ? [comment] : []),
    ...lineComments.map(({ file, line, text }) => `${file}:${line}: ${text}`),
  ];
}
