// The command line with every command.
import { type EarlyCompiler, withEarlyCompiler } from '../compile/process/start.js';
import { addAuthoringCommands } from './authoring-commands.js';
import { addExportCommand } from './export-command.js';
import { addGradebookCommand } from './gradebook-command.js';
import { addGradingCommands } from './grading-commands.js';
import { addPostCommand } from './post-command.js';
import { addPrecheckCommand } from './precheck-command.js';
import { addRunCommand } from './run-command.js';
import { addSimilarityCommand } from './similarity-command.js';
import { addSiteCommands } from './site-commands.js';
import { addValidateCommand } from './validate-command.js';
import { parseAndRun } from './parse-and-run.js';

const COMMANDS = [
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
];

export function main(compiler: EarlyCompiler): Promise<void> {
  return withEarlyCompiler(compiler, () => parseAndRun(COMMANDS));
}
