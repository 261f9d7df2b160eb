import { init, kit, type NewAssignment, newAssignment } from '../index.js';
import { plainText } from '../model/plain-text.js';
import { counted } from '../model/show.js';
import { askWhichAreGiven } from './ask-given.js';
import { addAuditCommand } from './audit-command.js';
import { type Cli, NUMBER_OPTION, say, TEXT_OPTION } from './command.js';

function tell(done: string, notices: string[], next: string): void {
  say(plainText([`✓ ${done}`, ...notices.map((notice) => `! ${notice}`), next].join('\n')));
}

function addInitCommand(cli: Cli): void {
  cli.command(
    'init <dir>',
    'Start a course',
    (command) =>
      command
        .positional('dir', { type: 'string', demandOption: true, describe: "The new course's folder" })
        .example('$0 init my-course', 'Make a course with one example assignment'),
    async ({ dir }) => {
      await init({ dir });
      tell(
        `Made a course in ${dir}, with the example assignment "warm-up".`,
        [],
        'In that folder, run "npm install" and then "npx seedmark grade".',
      );
    },
  );
}

const PROJECT_OPTIONS = {
  starter: { ...TEXT_OPTION, describe: 'The folder that students start from: its unchanged files are given' },
  given: { ...TEXT_OPTION, array: true, describe: 'Files or folders of the project that students are given' },
  runner: {
    choices: ['built-in', 'vitest', 'jest', 'mocha', 'node'],
    requiresArg: true,
    describe: 'What runs the suites',
    defaultDescription: "built-in, if its verdicts are the project's",
  },
  split: {
    ...NUMBER_OPTION,
    describe: 'The depth of the describes that become questions; 0 for whole files',
    defaultDescription: '1',
  },
  unskip: { type: 'boolean', describe: 'Switch skipped tests on' },
} as const;

function nextStep(assignment: string, { runner, install, drafts }: NewAssignment): string {
  if (drafts)
    return `Finish each draft in ${drafts}, move it to questions/${assignment}, and run "seedmark validate ${assignment}".`;
  if (!runner) return `Read the prompts, and see how strong the tests are with "seedmark audit ${assignment}".`;
  const first = install ? `Run "${install}" in reference/${assignment}. Then read` : 'Read';
  return `${first} the prompts, and run "seedmark validate ${assignment}".`;
}

function addNewCommand(cli: Cli): void {
  cli.command(
    'new <assignment>',
    'Start an assignment from a solution, a project or a question bank',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: 'Its name' })
        .option('from', {
          type: 'string',
          demandOption: true,
          requiresArg: true,
          describe: "A solution's file, a project's folder with its suites, or a CodeRunner bank (.xml)",
        })
        .options(PROJECT_OPTIONS)
        // `--given` may be repeated. Any other option keeps its last value, as it does for every command.
        .parserConfiguration({ 'parse-positional-numbers': false })
        .middleware((args: Record<string, unknown>) => {
          for (const name of ['course', 'from', 'starter', 'runner', 'split']) args[name] = [args[name]].flat().at(-1);
        })
        .example('$0 new week-1 --from solution.ts', 'A question for each exported function and class')
        .example('$0 new week-2 --from ../old-project', 'A question for each top-level describe of its suites')
        .example('$0 new week-3 --from solved --starter hand-out', 'Students write the files that differ')
        .example('$0 new week-4 --from bank.xml', "CodeRunner's questions, as Moodle exports them"),
    async ({ course, assignment, from, starter, given, runner, split, unskip }) => {
      const askGiven = process.stdin.isTTY && process.stdout.isTTY ? askWhichAreGiven : undefined;
      const options = { course, assignment, from, starter, given, askGiven, runner, split, unskip };
      const made = await newAssignment(options);
      const { questions, choices = [], notices } = made;
      const done =
        questions.length === 0
          ? `Made only drafts, in ${made.drafts}.`
          : `Made ${counted(questions.length, 'question')} in questions/${assignment}: ${questions.join(', ')}.`;
      tell([done, ...choices].join('\n  '), notices, nextStep(assignment, made));
    },
  );
}

function addKitCommand(cli: Cli): void {
  cli.command(
    'kit <assignment>',
    'Build the folder that students get',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: 'Its name' })
        .option('out', { type: 'string', demandOption: true, requiresArg: true, describe: 'Where to write it' })
        .option('force', { type: 'boolean', default: false, describe: 'Replace the files that are there already' })
        .example('$0 kit week-1 --out ../week-1-kit', 'Stubs, prompts, examples and a packed Seedmark'),
    async ({ course, assignment, out, force }) => {
      const { ownFiles, notices } = await kit({ course, assignment, out, force });
      const next = `Hand out the whole folder, with its hidden .tools. Students run "npm install" and "npm test".`;
      tell(
        `Built the kit in ${out}.${ownFiles.length > 0 ? ` Students write ${ownFiles.join(', ')}.` : ''}`,
        notices,
        next,
      );
    },
  );
}

export function addAuthoringCommands(cli: Cli): void {
  for (const add of [addAuditCommand, addInitCommand, addNewCommand, addKitCommand]) add(cli);
}
