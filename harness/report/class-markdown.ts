import type { Results } from '../model/results.js';
import { classSentence, distribution, questionFigures } from './class-figures.js';
import { doubtAbout, doubtText } from './common-mistakes.js';
import { inline, joinParts, paragraphs, table, tableCell, type MarkdownParts } from './markdown-text.js';
import { markText, percent } from './wording.js';

/** The class in figures. It names no student and shows no test, so it may be posted where students can read it. */
export function classMarkdown(results: Results): string {
  return joinParts(classMarkdownParts(results));
}

export function classMarkdownParts(results: Results): MarkdownParts {
  const questions = questionFigures(results);
  const doubts = questions.flatMap((question) => doubtAbout(question) ?? []);
  const questionRows = questions.map(({ id, passed, marked, mean, maxMark }) => [
    tableCell(id),
    marked === 0 ? '–' : `${passed} of ${marked} (${percent(passed, marked)})`,
    markText(mean, maxMark),
  ]);
  const bandRows = distribution(results).map(({ label, students }) => [label, `${students}`]);
  return {
    heading: paragraphs([`# ${inline(results.title)}`, classSentence(results)]),
    parts: [
      ...doubts.map((doubt) => `**Warning:** ${inline(doubtText(doubt))}`),
      paragraphs(['## Questions', table(['Question', 'Passed', 'Mean mark'], [':--', '--:', '--:'], questionRows)]),
      paragraphs(['## Marks', table(['Mark', 'Students'], ['--:', '--:'], bandRows.reverse())]),
    ],
  };
}
