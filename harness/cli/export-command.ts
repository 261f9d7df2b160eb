import { EXPORT_FORMATS, exportResults, exportToCodeRunner, InputError } from '../index.js';
import { say, type Cli } from './command.js';

const TEXT = { type: 'string', requiresArg: true } as const;

const FOR_MARKS = ['into', 'column', 'results', 'student'];
const FOR_CODERUNNER = ['sample-answers', 'revoke-keys'];

export function addExportCommand(cli: Cli): void {
  cli.command(
    'export <assignment>',
    'Write the marks for a gradebook or CI, or the questions for CodeRunner',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: "The assignment's name" })
        .option('format', {
          choices: [...EXPORT_FORMATS, 'coderunner' as const],
          demandOption: true,
          requiresArg: true,
          describe: 'What to write',
        })
        .option('out', { ...TEXT, demandOption: true, describe: 'The file to write' })
        .option('into', { ...TEXT, describe: 'The sheet that Canvas or Moodle gave you, to be filled in' })
        .option('column', { ...TEXT, describe: "The header of the sheet's column for the marks" })
        .option('results', { ...TEXT, describe: 'The folder of results.json, if not reports/<assignment>' })
        .option('student', { ...TEXT, describe: 'Export this student alone' })
        .option('url', { ...TEXT, describe: 'For coderunner: the address at which Moodle reaches the site' })
        .option('sample-answers', { type: 'boolean', describe: 'For coderunner: put the reference into Moodle too' })
        .option('revoke-keys', { type: 'boolean', describe: 'For coderunner: end the keys of earlier exports' })
        .example('$0 export lab-1 --format canvas --into grades.csv --out upload.csv', "Fill in Canvas's gradebook")
        .example('$0 export lab-1 --format feedback --out feedback.zip', "Pack each student's page for Moodle")
        .example('$0 export lab-1 --format junit --student s001 --out junit.xml', 'Show one report in CI')
        .example(
          '$0 export lab-1 --format coderunner --url https://marks.example.edu --out lab-1.xml',
          'Make a Moodle quiz',
        ),
    async ({ format, url, ...options }) => {
      const isQuiz = format === 'coderunner';
      const unused = isQuiz
        ? FOR_MARKS.find((name) => name in options)
        : FOR_CODERUNNER.find((name) => name in options);
      if (unused) throw new InputError(`--${unused} does not go with --format ${format}.`);
      if (isQuiz !== (url !== undefined))
        throw new InputError('--format coderunner and --url go together. --url is the address of "seedmark serve".');
      const { notices } = await (isQuiz
        ? exportToCodeRunner({ ...options, url: url! })
        : exportResults({ ...options, format }));
      say([...notices, `Wrote ${options.out}.`].join('\n'));
    },
  );
}
