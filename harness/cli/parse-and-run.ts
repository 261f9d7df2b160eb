import { createRequire } from 'node:module';
import type createParser from 'yargs';
import { logSafe, plainText } from '../model/plain-text.js';
import { InputError, messageOf, SystemError } from '../model/problem.js';
import { seedmarkVersion } from '../files/version.js';
import { addAuthoringCommands } from './authoring-commands.js';
import { EXIT, warn } from './command.js';
import { addExportCommand } from './export-command.js';
import { addGradebookCommand } from './gradebook-command.js';
import { addGradingCommands } from './grading-commands.js';
import { addPostCommand } from './post-command.js';
import { addPrecheckCommand } from './precheck-command.js';
import { addRunCommand } from './run-command.js';
import { addSimilarityCommand } from './similarity-command.js';
import { addSiteCommands } from './site-commands.js';
import { addValidateCommand } from './validate-command.js';

// The ES module build of yargs wraps the help in the middle of words. Its CommonJS build does not, and loads faster.
const yargs = createRequire(import.meta.url)('yargs/yargs') as typeof createParser;

const cli = yargs(process.argv.slice(2))
  .scriptName('seedmark')
  .usage('Marks TypeScript against a reference solution.\n\nUsage: $0 <command> [options]')
  .locale('en')
  // Student ids and seeds such as 007 are text, and an option that is given twice keeps its last value.
  .parserConfiguration({ 'parse-positional-numbers': false, 'duplicate-arguments-array': false })
  .option('course', { type: 'string', default: '.', requiresArg: true, describe: "The course's folder" });

for (const add of [
  addGradingCommands,
  addPrecheckCommand,
  addValidateCommand,
  addAuthoringCommands,
  addRunCommand,
  addSiteCommands,
  addExportCommand,
  addGradebookCommand,
  addSimilarityCommand,
  addPostCommand,
]) {
  add(cli);
}

function describeError(error: unknown): string {
  if (error instanceof InputError || error instanceof SystemError) return error.message;
  const [, absent] = /^Cannot find (?:package|module) '([^'.][^':]*)'/.exec(messageOf(error)) ?? [];
  return absent === undefined
    ? `Seedmark met a fault of its own: ${messageOf(error)}`
    : `This command needs the package "${absent}", which a kit leaves out. Run it in the course, after "npm install".`;
}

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
    .wrap(Math.min(120, process.stdout.columns ?? 120))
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
