import type { GradedAssignment } from '../../index.js';
import { groupBy } from '../../model/group-by.js';
import { roundMark } from '../../model/results.js';
import { EXIT } from '../command.js';
import { section, someOf } from './words.js';

/** What a run has to complain of, and the exit code that goes with it. */
export interface Complaint {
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

/** A student without a total is not taken for one with 0. */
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
