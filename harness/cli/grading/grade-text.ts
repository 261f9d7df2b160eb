import { isAbsolute, join, relative } from 'node:path';
import { type Changes, classSummary, type GradedAssignment, type MarkChange } from '../../index.js';
import { groupBy } from '../../model/group-by.js';
import { describeProblem } from '../../model/problem.js';
import { roundMark } from '../../model/results.js';
import { EXIT } from '../command.js';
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

/** What a run has to complain of, and the exit code that goes with it. */
interface Complaint {
  lines: string[];
  exitCode: number;
}

export function faultsOf({ results, marked }: GradedAssignment): Complaint {
  const faults = marked.flatMap(({ id: student, questions }) =>
    questions.filter(({ status }) => status === 'not-marked').map(({ id, fault }) => ({ student, id, ...fault })),
  );
  const items = [...groupBy(faults, ({ detail }) => detail)].map(([detail, group]) => {
    const distinct = (field: 'id' | 'student'): string => someOf([...new Set(group.map((fault) => fault[field]))]);
    const whose = group[0].of === 'question' ? 'the question' : 'Seedmark or the machine';
    return `${distinct('id')} for ${distinct('student')}, by a fault of ${whose}: ${detail}`;
  });
  const exitCode = faults.every((fault) => fault.of === 'question') ? EXIT.badInput : EXIT.ourFault;
  return {
    lines: section(`Not marked in ${results.assignment}, so these students have no total yet:`, items),
    exitCode: faults.length > 0 ? exitCode : 0,
  };
}

/** Checks the totals against `--fail-under`. A student who has no total yet does not count as having 0. */
export function shortfallOf({ results, marked }: GradedAssignment, percent: number): Complaint {
  const needed = roundMark((results.maxMark * percent) / 100);
  const under = marked.filter(({ mark }) => mark !== null && mark < needed).map(({ id }) => id);
  const pending = marked.filter(({ mark }) => mark === null).map(({ id }) => id);
  const lines = [
    ...(under.length > 0
      ? [`Under ${percent}% (${needed} of ${results.maxMark}) in ${results.assignment}: ${someOf(under)}`]
      : []),
    ...(pending.length > 0
      ? [`Not held to --fail-under, having no total yet in ${results.assignment}: ${someOf(pending)}`]
      : []),
  ];
  return { lines, exitCode: under.length > 0 ? EXIT.failedCheck : 0 };
}
