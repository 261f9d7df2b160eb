import type { Results } from '../model/results.js';
import { classSentence, distribution, questionFigures } from './class-figures.js';
import { codeSpan, inline, joinParts, paragraphs, table, tableCell, type MarkdownParts } from './markdown-text.js';
import { markText, percent } from './wording.js';

/** The class in figures. It names no student and shows no test, so it may be posted where students can read it. */
export function classMarkdown(results: Results): string {
  return joinParts(classMarkdownParts(results));
}

export function classMarkdownParts(results: Results): MarkdownParts {
  const questions = questionFigures(results);
  const disputed = new Set(results.disputes?.map(({ question }) => question));
  const questionRows = questions.map(({ id, passed, marked, held, mean, maxMark }) => [
    tableCell(id),
    (marked === 0 ? '–' : `${passed} of ${marked} (${percent(passed, marked)})`) +
      (held > 0 ? `, ${held} on hold` : ''),
    markText(mean, maxMark),
  ]);
  const bandRows = distribution(results).map(({ label, students }) => [label, `${students}`]);
  return {
    heading: paragraphs([`# ${inline(results.title)}`, classSentence(results)]),
    parts: [
      ...[...disputed].map(
        (id) =>
          `**Dispute:** much of the class fails only a random test of ${codeSpan(id)}. The instructor has yet to decide whether that test is fair.`,
      ),
      paragraphs(['## Questions', table(['Question', 'Passed', 'Mean mark'], [':--', '--:', '--:'], questionRows)]),
      paragraphs(['## Marks', table(['Mark', 'Students'], ['--:', '--:'], bandRows.reverse())]),
    ],
  };
}
