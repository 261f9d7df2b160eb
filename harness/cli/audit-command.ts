import { type Audit, audit, auditText } from '../index.js';
import { InputError } from '../model/problem.js';
import { type Cli, EXIT, NUMBER_OPTION, say, warn } from './command.js';

function auditJson(audits: Audit[]): string {
  const questions = audits.flatMap(({ assignment, questions }) => questions.map((one) => ({ assignment, ...one })));
  return JSON.stringify({ assignments: audits.map(({ questions: _, ...totals }) => totals), questions }, null, 2);
}

export function addAuditCommand(cli: Cli): void {
  cli.command(
    'audit [assignment]',
    'Measure how well the tests catch bugs',
    (command) =>
      command
        .positional('assignment', { type: 'string', describe: 'Default: all of them' })
        .option('fix', {
          type: 'boolean',
          default: false,
          describe: 'Add the tests that catch the bugs that got through',
        })
        .option('min', { ...NUMBER_OPTION, describe: 'Exit with 1 if an assignment catches a lower percentage' })
        .option('json', { type: 'boolean', default: false, describe: 'Print the result as JSON' })
        .example('$0 audit week-1', 'See which planted bugs get through')
        .example('$0 audit week-1 --fix', 'Add the tests that are missing')
        .example('$0 audit --min 95', 'Fail in CI if the tests of an assignment are weak'),
    async ({ course, assignment, fix, min = 0, json }) => {
      if (!(min >= 0 && min <= 100)) throw new InputError('--min takes a percentage from 0 to 100, as in "--min 95".');
      const audits = await audit({ course, assignment, fix });
      say(json ? auditJson(audits) : audits.map((one) => auditText(one)).join('\n\n'));
      for (const weak of audits.filter(({ killed, mutants }) => 100 * killed < min * mutants)) {
        warn(`✗ ${weak.assignment}: ${weak.killed} of ${weak.mutants} is below the ${min} % that --min asks for.`);
        process.exitCode = EXIT.failedCheck;
      }
    },
  );
}
