// The entry `yargs` is an ES module build, which wraps the help in the middle of words. This one does not.
import yargs from 'yargs/yargs';
import { logSafe, plainText } from '../model/plain-text.js';
import { InputError, messageOf, SystemError } from '../model/problem.js';
import { seedmarkVersion } from '../files/version.js';
import { type Cli, EXIT, warn } from './command.js';

function describeError(error: unknown): string {
  if (error instanceof InputError || error instanceof SystemError) return error.message;
  const [, absent] = /^Cannot find (?:package|module) '([^'.][^':]*)'/.exec(messageOf(error)) ?? [];
  return absent === undefined
    ? `Seedmark met a fault of its own: ${messageOf(error)}`
    : `This command needs the package "${absent}", which a kit leaves out. Run it in the course, after "npm install".`;
}

/** yargs lays out the help for every command that it runs. Wrapping is slow, so it is done only if help may be asked for. */
function helpWidth(): number | null {
  const mayAskForHelp = process.argv.some((word) => /^-*h/.test(word));
  return mayAskForHelp ? Math.min(120, process.stdout.columns ?? 120) : null;
}

export async function parseAndRun(commands: ((cli: Cli) => void)[]): Promise<void> {
  const cli = yargs(process.argv.slice(2))
    .scriptName('seedmark')
    .usage('Marks TypeScript against a reference solution.\n\nUsage: $0 <command> [options]')
    .locale('en')
    // Student ids and seeds such as 007 are text, and an option that is given twice keeps its last value.
    .parserConfiguration({ 'parse-positional-numbers': false, 'duplicate-arguments-array': false })
    .option('course', { type: 'string', default: '.', requiresArg: true, describe: "The course's folder" });

  for (const add of commands) add(cli);

  // A reader such as `head` may leave early, which is no fault.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  try {
    await cli
      .example('$0 grade', 'Mark every assignment of the course in this folder')
      .example('$0 precheck my-answer.ts', "Run the questions' examples on a file")
      .example('$0 grade --help', "See a command's options")
      .demandCommand(1, 'Name a command.')
      .recommendCommands()
      .strict()
      .version(seedmarkVersion)
      .alias('help', 'h')
      .wrap(helpWidth())
      .fail((message: string | null, error?: Error) => {
        if (error && error.name !== 'YError') throw error;
        throw new InputError(`${message ?? messageOf(error)}\nRun "seedmark --help" to see the commands and options.`);
      })
      .parseAsync();
  } catch (error) {
    warn(logSafe(plainText(describeError(error))));
    if (process.env.SEEDMARK_DEBUG) console.error(error);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.ourFault;
  }
}
