// This file writes the workflow commands with which GitHub Actions puts a note on a line of code.
import { logSafe, plainLine, plainText } from '../model/plain-text.js';
import { describeProblem, type Problem } from '../model/problem.js';
import { cutText } from '../model/show.js';
import type { StudentView } from '../model/student-view.js';
import { questionText } from '../report/export/view-text.js';
import { DIAGNOSTIC_WORDS, toneOf } from '../report/wording.js';

/** GitHub shows at most this many annotations of each severity for a step. */
const MOST_OF_A_SEVERITY = 10;
const LONGEST_MESSAGE = 2_000;

/** Finds the path in the repository of one of the student's files. */
export type Locate = (file: string) => string | undefined;

type Annotation = Problem & { title: string };

/** Returns an error for each question that lost marks, and a warning for each problem in the code. */
export function annotations(view: StudentView, locate: Locate): string[] {
  const { questions, diagnostics, refusal } = view;
  const failures = questions
    .filter((question) => ['bad', 'partly'].includes(toneOf(question)))
    .map((question) => ({
      title: question.id,
      message: questionText(question),
      place: question.counterexample?.place ?? question.place,
    }));
  const errors = refusal ? [{ title: 'Nothing was marked', message: refusal }] : failures;
  const warnings = diagnostics.map(({ kind, message, place }) => ({ title: DIAGNOSTIC_WORDS[kind], message, place }));
  return [
    ...errors.slice(0, MOST_OF_A_SEVERITY).map((each) => command('error', each, locate)),
    ...warnings.slice(0, MOST_OF_A_SEVERITY).map((each) => command('warning', each, locate)),
  ];
}

function command(severity: string, { title, message, place }: Annotation, locate: Locate): string {
  const file = place && locate(place.file);
  const properties = Object.entries({ title, file, line: file && place?.line })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escape(plainLine(String(value)), /[%:,]/g)}`);
  const text = plainText(cutText(file ? message : describeProblem({ place, message }), LONGEST_MESSAGE));
  return `::${severity} ${properties.join(',')}::${escape(text, /[%\n]/g)}`;
}

function escape(text: string, special: RegExp): string {
  return logSafe(text).replace(special, encodeURIComponent);
}
