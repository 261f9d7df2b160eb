import { logSafe, plainLine } from '../../model/plain-text.js';
import type { Dispute, Results } from '../../model/results.js';
import { counted } from '../../model/show.js';
import { answerLists, disputeHeading, disputeSummary, waysOut } from '../dispute-wording.js';
import { stackedCase } from './case-table.js';
import { prose } from './layout.js';
import { standardTerminal } from './terminal.js';

const MOST_NAMED = 8;

function whoText(students: string[]): string {
  const more = students.length > MOST_NAMED ? ', …' : '';
  return plainLine(`${counted(students.length, 'student')}: ${students.slice(0, MOST_NAMED).join(', ')}${more}`);
}

/** Describes a dispute for staff. Unless `commands` is false, it ends with the commands that settle it. */
export function disputeText(dispute: Dispute, results: Results, { commands = true } = {}): string {
  const terminal = standardTerminal();
  const { width, paint } = terminal;
  const blocks = [
    [
      ...prose(disputeHeading(dispute), 0, width).map((line) => paint.bold(paint.partly(line))),
      ...prose(disputeSummary(dispute, results), 2, width),
    ],
    ...answerLists(dispute).map(({ lead, answers, rest }) => [
      ...prose(lead, 2, width),
      ...answers.flatMap(({ report, students }) => [
        ...prose(whoText(students), 4, width),
        ...stackedCase({ report, outcome: 'failed' }, terminal, 6),
      ]),
      ...(rest ? prose(rest, 4, width) : []),
    ]),
  ];
  const ways = waysOut(dispute, results.assignment).flatMap(({ when, command }) => [
    ...prose(when, 2, width),
    `    ${paint.bold(plainLine(command))}`,
  ]);
  return logSafe([...blocks, ...(commands ? [ways] : [])].map((lines) => lines.join('\n')).join('\n\n'));
}
