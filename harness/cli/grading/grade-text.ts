import { isAbsolute, join, relative } from 'node:path';
import { classSummary, type Changes, type GradedAssignment, type MarkChange } from '../../index.js';
import { describeProblem } from '../../model/problem.js';
import { markWord, safeLines, section, someOf } from './words.js';

const MOST_WARNINGS = 3;
const LONGEST_NOTICE = 400;

function changeText({ id, from, to }: MarkChange): string {
  return `${id}: ${markWord(from)} → ${markWord(to)}`;
}

function changeLines({ changed, added, gone }: Changes): string[] {
  const moves = changed.map((student) => {
    const questions = student.questions.length > 0 ? ` (${student.questions.map(changeText).join(', ')})` : '';
    return changeText(student) + questions;
  });
  return [
    ...(moves.length > 0
      ? section('Marks that changed since the last run:', moves, Infinity)
      : ['', 'No mark has changed since the last run.']),
    ...(added.length > 0 ? [`New since the last run: ${someOf(added)}`] : []),
    ...(gone.length > 0 ? [`No longer there: ${gone.join(', ')}`] : []),
  ];
}

function shortPath(path: string): string {
  const short = relative('.', path);
  return short.startsWith('..') || isAbsolute(short) ? path : short;
}

/** What `grade` says about one assignment. */
export function gradeText({ results, marked, changes, warnings, outDir }: GradedAssignment): string {
  const { assignment, run } = results;
  const kept = results.students.length - marked.length;
  const notices = results.notices.map((text) =>
    text.length > LONGEST_NOTICE ? `${text.slice(0, LONGEST_NOTICE)}… (the class page has the rest)` : text,
  );
  const opening =
    kept > 0
      ? `${assignment}: marked ${marked[0]?.id}, and kept the others' results.`
      : `${assignment}: read ${run.submissions} as ${run.layout}.`;
  const closing = [
    ...section(
      `Warnings about the questions ("seedmark validate ${assignment}" shows them all):`,
      warnings.map(describeProblem),
      MOST_WARNINGS,
    ),
    ...section('Notices:', notices),
    ...(changes ? changeLines(changes) : []),
    '',
    `Reports: ${shortPath(join(outDir, 'index.html'))}${results.released ? " (students' reports show the hidden tests)" : ''}`,
  ];
  return [safeLines([opening, '']), classSummary(results, marked), safeLines(closing)].join('\n');
}
