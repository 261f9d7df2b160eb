import { explain } from '../../index.js';
import { EXIT, say, type Cli } from '../command.js';
import { explainText } from './explain-text.js';

const text = { type: 'string', requiresArg: true } as const;

export function addExplainCommand(cli: Cli): void {
  cli.command(
    'explain <assignment>',
    'Run every case behind one mark again, for an appeal',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true })
        .options({
          student: { ...text, demandOption: true, describe: "The student's id" },
          question: { ...text, demandOption: true, describe: "The question's id" },
          results: { ...text, describe: 'The folder of results.json', defaultDescription: 'reports/<assignment>' },
          submissions: {
            ...text,
            describe: 'Where the submissions are now',
            defaultDescription: 'where they were read',
          },
          current: {
            type: 'boolean',
            default: false,
            describe: 'Run the submission as it is now, not as it was marked',
          },
        })
        .example('$0 explain lab-1 --student s001 --question double', 'Show every case, hidden ones too'),
    async (options) => {
      const explanation = await explain(options);
      say(explainText(explanation, options.current));
      const { fault } = explanation.result;
      if (fault) process.exitCode = fault.of === 'question' ? EXIT.badInput : EXIT.ourFault;
    },
  );
}
