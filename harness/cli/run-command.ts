import { once } from 'node:events';
import { play } from '../index.js';
import { type Cli, EXIT, NUMBER_OPTION, say, TEXT_OPTION, warn } from './command.js';
import { untilInterrupted } from './grading/interrupt.js';

export function addRunCommand(cli: Cli): void {
  cli.command(
    'run <assignment> [solution]',
    "Use an assignment's program, at the terminal or in a page",
    (command) =>
      command
        .positional('assignment', {
          type: 'string',
          demandOption: true,
          describe: 'An assignment with a "run" setting or a page question',
        })
        .positional('solution', {
          type: 'string',
          describe: "A student's file or folder",
          defaultDescription: "the reference, or a kit's own folder",
        })
        .option('seed', { ...TEXT_OPTION, describe: 'Any text: the same text gives the same game' })
        .option('port', {
          ...NUMBER_OPTION,
          describe: 'Where to serve a page, on this machine only',
          defaultDescription: 'any free port',
        })
        .example('$0 run lab-1', 'Use the program with the reference solution')
        .example('$0 run lab-1 submissions/lab-1/s001', "Use it with a student's code, in the sandbox")
        .example('$0 run lab-1 --seed 7 < moves.txt', 'Play the same game again, from a file of answers'),
    async ({ course, assignment, solution, seed, port }) => {
      const played = await play({ course, assignment, solution, seed, port });
      if (played.kind === 'page') {
        await untilInterrupted((signal) => {
          say(`Open ${played.url} in your browser. Press Ctrl+C to stop.`);
          return once(signal, 'abort');
        });
        await played.close();
      } else if (played.problem !== undefined) {
        warn(played.problem);
        process.exitCode = EXIT.failedCheck;
      }
    },
  );
}
