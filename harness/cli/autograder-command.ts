import { InputError, validate, writeAutograderZip } from '../index.js';
import { say, type Cli } from './command.js';

export function addAutograderCommand(cli: Cli): void {
  cli.command(
    'autograder <assignment>',
    'Build the autograder zip for Gradescope',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: "The assignment's name" })
        .option('out', { type: 'string', default: 'autograder.zip', requiresArg: true, describe: 'The zip to write' })
        .option('release', { type: 'boolean', describe: 'Have it show the hidden tests' })
        .example('$0 autograder lab-1 --out lab-1.zip', "Build the zip for Gradescope's Configure Autograder page"),
    async (options) => {
      const problems = (await validate(options)).flatMap((validation) => validation.problems);
      if (problems.length > 0) throw new InputError(problems);
      await writeAutograderZip(options);
      say(`Wrote ${options.out}. It holds the reference and the hidden tests, so keep it from the students.`);
    },
  );
}
