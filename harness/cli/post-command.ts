import { post, POST_PLATFORMS, type Delivery } from '../index.js';
import { logSafe, plainLine } from '../model/plain-text.js';
import { addAutograderCommand } from './autograder-command.js';
import { EXIT, say, warn, type Cli } from './command.js';

const text = { type: 'string', requiresArg: true } as const;
const number = { type: 'number', requiresArg: true } as const;

const OPTIONS = {
  to: { choices: POST_PLATFORMS, demandOption: true, requiresArg: true, describe: 'The platform' },
  student: { ...text, describe: "Post this student's report, and not the class summary" },
  roster: { ...text, describe: "A CSV file with a repository column: post each student's report to their own" },
  pr: { ...number, describe: 'The number of the pull request or merge request', defaultDescription: "the job's own" },
  results: { ...text, describe: 'The folder of results.json', defaultDescription: 'reports/<assignment>' },
  release: { type: 'boolean', describe: 'Show counterexamples before the due time' },
  'dry-run': { type: 'boolean', describe: 'Show what would be sent, and send nothing' },
  force: { type: 'boolean', describe: "Post even where a repository is public, or looks like another student's" },
  'max-wait': { ...number, describe: 'Seconds that a request may wait for rate limits', defaultDescription: '600' },
} as const;

function sentence(delivery: Delivery): string {
  const what = delivery.student === undefined ? 'the class summary' : `the report of ${delivery.student}`;
  switch (delivery.outcome) {
    case 'posted':
      return `Posted ${what} to ${delivery.destination}. ${delivery.url ?? ''}`;
    case 'updated':
      return `Updated ${what} on ${delivery.destination}. ${delivery.url ?? ''}`;
    case 'unchanged':
      return `Left ${what} on ${delivery.destination}, where it is up to date.`;
    case 'dry-run':
      return `Would post ${what} to ${delivery.destination}:`;
    case 'read-only':
      return `Could not comment on ${delivery.destination}, so ${what} is in the job summary alone.`;
    case 'refused':
    case 'unaddressed':
      return `Did not post ${what}. ${delivery.reason}`;
  }
}

function tell(delivery: Delivery): void {
  const write = 'reason' in delivery ? warn : say;
  write(logSafe(plainLine(sentence(delivery)).trimEnd()));
  if (delivery.outcome === 'dry-run') say(logSafe(`\n${delivery.body}\n`));
}

export function addPostCommand(cli: Cli): void {
  cli.command(
    'post <assignment>',
    'Post a report to GitHub or GitLab',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true, describe: "The assignment's name" })
        .options(OPTIONS)
        .example('$0 post lab-1 --to github', "Post the class summary to the job's pull request or commit")
        .example('$0 post lab-1 --to gitlab --student s001 --pr 12', "Post one student's report")
        .example('$0 post lab-1 --to github --roster roster.csv --dry-run', 'See what each student would get')
        .epilogue('The token is read from GITHUB_TOKEN or GITLAB_TOKEN.'),
    async (options) => {
      const onAnnotation = (line: string): void => say(options.dryRun ? `Would annotate: ${line}` : line);
      const deliveries = await post({ ...options, onDelivery: tell, onAnnotation, onNotice: warn });
      const outcomes = new Set(deliveries.map(({ outcome }) => outcome));
      if (outcomes.has('refused')) process.exitCode = EXIT.ourFault;
      else if (outcomes.has('unaddressed')) process.exitCode = EXIT.badInput;
    },
  );
  addAutograderCommand(cli);
}
