import type { Audit, QuestionAudit, Survivor } from '../../model/audit.js';
import { plainText } from '../../model/plain-text.js';
import { counted } from '../../model/show.js';
import { standardTerminal, type Terminal } from './terminal.js';

/** The figure is rounded down, so that 100 means that every mutant was caught. */
function percentCaught({ killed, mutants }: Audit): number {
  return mutants === 0 ? 100 : Math.floor((1000 * killed) / mutants) / 10;
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function diffLines(diff: string, { paint }: Terminal): string[] {
  const painted = (line: string): string =>
    (line.startsWith('+') ? paint.good : line.startsWith('-') ? paint.bad : paint.dim)(line);
  return plainText(diff).split('\n').map(painted);
}

function adviceOn({ test, counterexample, caughtBy, untested, mayBeUnfair }: Survivor): string {
  if (caughtBy) return `It is caught by ${caughtBy.join(', ')}, but not here.`;
  if (!test) return 'A wider search found no input that exposes it. It may do just what the reference does.';
  const { expected, got } = counterexample ?? {};
  const isShort = expected && got && !(expected + got).includes('\n');
  const advice = [
    untested && `No test has ${untested.join(', or ')}.`,
    `This test would catch it: ${JSON.stringify(test)}`,
    isShort && `Expected ${expected}, got ${got}.`,
    mayBeUnfair
      ? 'Right answers may differ on it, so --fix leaves it out. Add it if the prompt settles the answer.'
      : untested && 'Add it if such an input is part of the task. Inferred inputs will then follow it.',
  ];
  return advice.filter(Boolean).join('\n');
}

function survivorLines(survivor: Survivor, terminal: Terminal): string[] {
  const { file, line, within, kind, diff } = survivor;
  const details = [...diffLines(diff, terminal), ...plainText(adviceOn(survivor)).split('\n')];
  return [plainText(`${file}:${line}  In ${within}, ${kind}.`), ...indented(details), ''];
}

function questionLines(question: QuestionAudit, width: number, terminal: Terminal): string[] {
  const { id, mutants, killed, survivors, added } = question;
  const sign = survivors.length === 0 ? terminal.paint.good('✓') : terminal.paint.bad('✗');
  const fixed = added.length > 0 ? `, with ${counted(added.length, 'test')} added` : '';
  const figure = mutants === 0 ? 'no bug to plant' : `${killed} of ${mutants} caught`;
  return [
    `${sign} ${plainText(id).padEnd(width)}  ${figure}${fixed}`,
    ...indented(indented(survivors.flatMap((one) => survivorLines(one, terminal)))),
  ];
}

export function auditText(audit: Audit, terminal: Terminal = standardTerminal()): string {
  const { assignment, questions, killed, mutants, unreached } = audit;
  if (questions.length === 0) return plainText(`${assignment}: no question has tests of its own to measure.`);
  const width = Math.max(0, ...questions.map(({ id }) => id.length));
  const fixable = questions
    .flatMap(({ survivors }) => survivors)
    .filter(({ test, mayBeUnfair }) => test && !mayBeUnfair).length;
  const share = `${killed} of ${counted(mutants, 'planted bug')} (${percentCaught(audit)} %)`;
  return [
    ...questions.flatMap((question) => questionLines(question, width, terminal)),
    '',
    terminal.paint.bold(plainText(`${assignment}: the tests catch ${share}.`)),
    ...(unreached.length > 0 ? [plainText(`Not counted, since no question reaches it: ${unreached.join(', ')}.`)] : []),
    ...(fixable > 0 ? [`Run this again with --fix to add the tests that catch ${fixable} more.`] : []),
  ]
    .map((line) => line.trimEnd())
    .join('\n');
}
