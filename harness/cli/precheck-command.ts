import { precheck, type PrecheckOptions, type PrecheckResult, precheckText, watchPrecheck } from '../index.js';
import { type Cli, EXIT, say, TEXT_OPTION, warn } from './command.js';

const CLEAR_SCREEN = '\u001b[2J\u001b[3J\u001b[H';

function watch(options: PrecheckOptions, json: boolean): Promise<void> {
  const stopping = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stopping.abort());
  const onResult = (result: PrecheckResult | Error): void => {
    if (process.stdout.isTTY && !json) process.stdout.write(CLEAR_SCREEN);
    if (result instanceof Error) warn(result.message);
    else
      say(
        json
          ? JSON.stringify(result)
          : `${precheckText(result)}\n\nWatching: save a file to check again, or press Ctrl-C to stop.`,
      );
  };
  return watchPrecheck({ ...options, onResult, signal: stopping.signal });
}

export function addPrecheckCommand(cli: Cli): void {
  cli.command(
    'precheck <path>',
    "Run the questions' examples on your code",
    (command) =>
      command
        .positional('path', { type: 'string', demandOption: true, describe: 'Your file, or the folder that holds it' })
        .option('question', { ...TEXT_OPTION, describe: 'Only the question with this id' })
        .option('assignment', { ...TEXT_OPTION, describe: 'Which assignment, where that is not plain' })
        .option('json', { type: 'boolean', default: false, describe: 'Print the result as JSON' })
        .option('watch', { type: 'boolean', default: false, describe: 'Check again after every save' })
        .example('$0 precheck week-1.ts', 'Run every example')
        .example(
          '$0 precheck week-1.ts --question count-vowels --watch',
          "Run one question's examples after every save",
        ),
    async ({ path, course, assignment, question, json, watch: watches }) => {
      const options = { path, course, assignment, question };
      if (watches) return watch(options, json);
      const result = await precheck(options);
      say(json ? JSON.stringify(result, null, 2) : precheckText(result));
      if (!result.passed) process.exitCode = EXIT.failedCheck;
    },
  );
}
