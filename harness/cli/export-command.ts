import { EXPORT_FORMATS, exportResults } from '../index.js';
import { say, type Cli } from './command.js';

const TEXT = { type: 'string', requiresArg: true } as const;

export function addExportCommand(cli: Cli): void {
  cli.command(
    'export <assignment>',
    'Write the marks for a gradebook, a spreadsheet or CI',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: "The assignment's name" })
        .option('format', { choices: EXPORT_FORMATS, demandOption: true, requiresArg: true, describe: 'What to write' })
        .option('out', { ...TEXT, demandOption: true, describe: 'The file to write' })
        .option('into', { ...TEXT, describe: 'The sheet that Canvas or Moodle gave you, to be filled in' })
        .option('column', { ...TEXT, describe: "The header of the sheet's column for the marks" })
        .option('results', { ...TEXT, describe: 'The folder of results.json, if not reports/<assignment>' })
        .option('student', { ...TEXT, describe: 'Export this student alone' })
        .example('$0 export lab-1 --format canvas --into grades.csv --out upload.csv', "Fill in Canvas's gradebook")
        .example('$0 export lab-1 --format feedback --out feedback.zip', "Pack each student's page for Moodle")
        .example('$0 export lab-1 --format junit --student s001 --out junit.xml', 'Show one report in CI'),
    async (options) => {
      const { notices } = await exportResults(options);
      say([...notices, `Wrote ${options.out}.`].join('\n'));
    },
  );
}
