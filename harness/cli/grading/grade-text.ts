import { isAbsolute, join, relative } from 'node:path';
import {
  type Changes,
  classSummary,
  type GradedAssignment,
  type MarkChange,
  type QuestionResult,
} from '../../index.js';
import { groupBy } from '../../model/group-by.js';
import { describeProblem } from '../../model/problem.js';
import { missingWallNotes, roundMark } from '../../model/results.js';
import { EXIT } from '../command.js';
import { markWord, safeLines, section, someOf } from './words.js';

const MOST_WARNINGS = 3;
const LONGEST_NOTICE = 400;

function changeText({ id, from, to }: MarkChange): string {
  return `${id}: ${markWord(from)} → ${markWord(to)}`;
}

export function changeLines({ changed, added, gone }: Changes): string[] {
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

export function reportsLine({ results, outDir }: Pick<GradedAssignment, 'results' | 'outDir'>): string {
  return `Reports: ${shortPath(join(outDir, 'index.html'))}${results.released ? " (students' reports show the hidden tests)" : ''}`;
}

/** Says how to undo a run that has lowered or removed a mark. */
function undoLines({ results, changes, earlierVersion }: GradedAssignment): string[] {
  if (!changes || earlierVersion === undefined) return [];
  const hasFallen = changes.changed.some(({ from, to }) => from !== null && (to ?? -1) < from);
  if (!hasFallen && changes.gone.length === 0) return [];
  return [
    `The earlier results are kept. "seedmark restore ${results.assignment} --to ${earlierVersion}" brings them back.`,
  ];
}

/** What `grade` says about one assignment. */
export function gradeText(graded: GradedAssignment): string {
  const { results, marked, changes, warnings } = graded;
  const { assignment, run } = results;
  const { submissions } = (marked.length === 1 && run.markedAlone?.[0]) || run;
  const kept = results.students.length - marked.length;
  const notices = results.notices.map((text) =>
    text.length > LONGEST_NOTICE ? `${text.slice(0, LONGEST_NOTICE)}… (the class page has the rest)` : text,
  );
  const opening =
    kept > 0
      ? `${assignment}: marked ${someOf(marked.map(({ id }) => id))}, and kept the others' results.`
      : `${assignment}: read ${submissions} as ${run.layout}${run.roster ? `, with the roster ${run.roster}` : ''}.`;
  const closing = [
    ...section(
      `Warnings about the questions ("seedmark validate ${assignment}" shows them all):`,
      warnings.map(describeProblem),
      MOST_WARNINGS,
    ),
    ...section('Notices:', notices),
    ...(changes ? changeLines(changes) : []),
    ...undoLines(graded),
    '',
    ...missingWallNotes(run.walls),
    reportsLine(graded),
  ];
  return [safeLines([opening, '']), classSummary(results, marked), safeLines(closing)].join('\n');
}

/** What a run has to complain of, and the exit code that goes with it. */
interface Complaint {
  lines: string[];
  exitCode: number;
}

type StudentsQuestion = { student: string; result: QuestionResult };

/** One line for each cause. */
function faultItems(spoilt: StudentsQuestion[]): string[] {
  return [...groupBy(spoilt, ({ result }) => result.fault?.detail)].map(([detail, group]) => {
    const distinct = (names: string[]): string => someOf([...new Set(names)]);
    const which = `${distinct(group.map(({ result }) => result.id))} for ${distinct(group.map(({ student }) => student))}`;
    const whose = group[0].result.fault?.of === 'question' ? 'the question' : 'Seedmark or the machine';
    return detail === undefined
      ? `${which}, which reached the limit on time, memory or stack in this run`
      : `${which}, by a fault of ${whose}: ${detail}`;
  });
}

export function faultsOf({ results, marked, unusedResults = [] }: GradedAssignment): Complaint {
  const unmarked = marked.flatMap(({ id: student, questions }) =>
    questions.filter(({ status }) => status === 'not-marked').map((result) => ({ student, result })),
  );
  const faults = [...unmarked, ...unusedResults].flatMap(({ result }) => result.fault ?? []);
  const exitCode = faults.every((fault) => fault.of === 'question') ? EXIT.badInput : EXIT.ourFault;
  return {
    lines: [
      ...section(`Not marked in ${results.assignment}, so these students have no total yet:`, faultItems(unmarked)),
      ...section(`Not marked again in ${results.assignment}, so the stored marks stand:`, faultItems(unusedResults)),
    ],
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
