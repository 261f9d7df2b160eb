// The terminal and the class page share this wording of a dispute. Only staff see it.
import type { CaseReport, Dispute, Results } from '../model/results.js';
import { counted } from '../model/show.js';

const MOST_ANSWERS = 4;

/** One answer and who gives it. */
export interface ShownAnswer {
  report: CaseReport;
  students: string[];
}

/** Answers under a sentence that introduces them. `rest` counts those that are left out. */
export interface AnswerList {
  lead: string;
  answers: ShownAnswer[];
  rest?: string;
}

export function disputeHeading({ question, testName }: Dispute): string {
  return `Dispute in ${question} (${testName})`;
}

export function disputeSummary(dispute: Dispute, { students }: Pick<Results, 'students'>): string {
  const failing = [...dispute.answers, ...dispute.otherInputs].flatMap((answer) => answer.students).length;
  const earlier = dispute.students.length - failing;
  const isHeld = students.some(({ questions }) =>
    questions.some(({ id, status }) => id === dispute.question && status === 'held'),
  );
  return [
    `${failing} of the ${dispute.passFixedTests} students who pass every fixed test fail this random test.`,
    earlier > 0 && `${counted(earlier, 'more student')} failed it in an earlier attempt.`,
    'Either its inputs are unfair, or the reference is wrong, or the mistake is common.',
    isHeld ? 'Their marks are on hold until you decide.' : 'Their marks stand.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function answerLists({ call, stdin, files, expected, aspect, answers, otherInputs }: Dispute): AnswerList[] {
  const listOf = (lead: string, all: ShownAnswer[]): AnswerList => {
    const more = all.slice(MOST_ANSWERS).flatMap(({ students }) => students).length;
    const rest = more > 0 ? `The answers of ${counted(more, 'more student')} are in results.json.` : undefined;
    return { lead, answers: all.slice(0, MOST_ANSWERS), rest };
  };
  return [
    listOf(
      'The smallest input. Expected is what the reference gives, and Got is what the students give.',
      answers.map(({ students, ...own }) => ({ students, report: { call, stdin, files, expected, aspect, ...own } })),
    ),
    listOf(
      'These students fail on other inputs:',
      otherInputs.map(({ students, ...report }) => ({ students, report })),
    ),
  ].filter((list) => list.answers.length > 0);
}

function shellWord(text: string): string {
  return /^[\w.][\w.-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** Returns the three commands that can settle a dispute. */
export function waysOut({ question }: Dispute, assignment: string): { when: string; command: string }[] {
  const review = `seedmark review ${shellWord(assignment)} --question ${shellWord(question)}`;
  return [
    { when: 'If such inputs are not part of the task, drop them:', command: `${review} --drop` },
    { when: 'If the students are wrong, keep the failures:', command: `${review} --keep` },
    { when: 'If the reference is wrong, mend it and mark again:', command: `seedmark grade ${shellWord(assignment)}` },
  ];
}
