import { caseText, explain, type Explanation, type QuestionResult } from '../../index.js';
import { describeProblem } from '../../model/problem.js';
import { type Cli, EXIT, say, TEXT_OPTION, TRUST_OPTION } from '../command.js';
import { safeLines, section, someOf } from './words.js';

function verdictText({ status, maxMark }: QuestionResult, mark: number | null): string {
  return `${mark === null ? 'no mark' : `${mark} of ${maxMark}`} (${status})`;
}

function caseBlock({ test, passed, report }: Explanation['cases'][number], index: number): string {
  return `${safeLines([`${passed ? '✓' : '✗'} Case ${index + 1}, ${test}: ${passed ? 'passed' : 'failed'}`])}\n${caseText(report, passed)}`;
}

function questionText({ questionChanged, casesChanged }: Explanation): string[] {
  if (casesChanged) {
    return [
      'The stored results came from other cases. These cases are those of today.',
      'The question or its reference has changed since, or this version of Seedmark infers other inputs.',
    ];
  }
  if (!questionChanged) return ['The question is the same as when it was marked.'];
  return [
    'The question or its reference has changed since it was marked, or Seedmark has. These cases are those of today.',
  ];
}

function submissionText({ submission }: Explanation, current: boolean): string {
  if (submission === 'same') return 'The submission is the same as when it was marked.';
  if (submission === 'gone')
    return 'The submission is no longer where it was read. These cases ran on the copy that was marked.';
  const ran = current ? 'it as it is now' : 'the copy that was marked; --current runs the new one';
  return `The submission has changed since it was marked. These cases ran on ${ran}.`;
}

/** What the cases come to beside the stored mark, and then the cases. A case keeps its number where others are left out. */
function explainText(explanation: Explanation, { current, failures }: { current: boolean; failures: boolean }): string {
  const { student, seed, stored, adjustments, result, cases } = explanation;
  const reasons = [
    result.message && describeProblem({ place: result.place, message: result.message }),
    result.fault?.detail,
  ];
  const failed = cases.flatMap(({ passed }, index) => (passed ? [] : `${index + 1}`));
  const summary = [
    `${student}, ${result.id}: ${cases.length - failed.length} of ${cases.length} cases pass with the seed "${seed}".`,
    ...(failed.length > 0
      ? [`Failed cases: ${someOf(failed)}.${failures ? '' : ' --failures shows only those.'}`]
      : []),
    ...reasons.flatMap((reason) => reason?.split('\n') ?? []),
    `The tests give now: ${verdictText(result, result.mark)}`,
    `The stored mark:    ${stored ? verdictText(stored, stored.mark) : 'none, since the question is newer'}`,
    ...section(
      'Adjustments:',
      adjustments.map(({ question, reason }) => `${question ?? 'total'}: ${reason}`),
    ),
    '',
    ...questionText(explanation),
    submissionText(explanation, current),
  ];
  const blocks = cases.flatMap((one, index) => (failures && one.passed ? [] : caseBlock(one, index)));
  return [safeLines(summary), ...blocks].join('\n\n');
}

export function addExplainCommand(cli: Cli): void {
  cli.command(
    'explain <assignment>',
    'Run every case behind one mark again, for an appeal',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true })
        .options({
          student: { ...TEXT_OPTION, demandOption: true, describe: "The student's id" },
          question: { ...TEXT_OPTION, demandOption: true, describe: "The question's id" },
          results: {
            ...TEXT_OPTION,
            describe: 'The folder of results.json',
            defaultDescription: 'reports/<assignment>',
          },
          submissions: {
            ...TEXT_OPTION,
            describe: 'Where the submissions are now',
            defaultDescription: 'where they were read',
          },
          failures: { type: 'boolean', default: false, describe: 'Show only the cases that fail' },
          ...TRUST_OPTION,
          current: {
            type: 'boolean',
            default: false,
            describe: 'Run the submission as it is now, not as it was marked',
          },
        })
        .example('$0 explain lab-1 --student s001 --question double', 'Show every case, hidden ones too')
        .example('$0 explain lab-1 --student s001 --question double --failures', 'Show only what fails'),
    async (options) => {
      const explanation = await explain(options);
      say(explainText(explanation, options));
      const { fault } = explanation.result;
      if (fault) process.exitCode = fault.of === 'question' ? EXIT.badInput : EXIT.ourFault;
    },
  );
}
