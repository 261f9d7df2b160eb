import { once } from 'node:events';
import { backUp, invite, revoke, serve } from '../index.js';
import { InputError } from '../model/problem.js';
import { counted } from '../model/show.js';
import { type Cli, NUMBER_OPTION, say, TEXT_OPTION, warn } from './command.js';
import { untilInterrupted } from './grading/interrupt.js';
import { safeLines } from './grading/words.js';
import { addSubmitCommand } from './submit-command.js';

const tell = (text: string): void => warn(safeLines(text.split('\n')));

function addServeCommand(cli: Cli): void {
  cli.command(
    'serve',
    'Serve the course as a site, where students answer and staff mark',
    (command) =>
      command
        .options({
          port: { ...NUMBER_OPTION, describe: 'The port to listen on, or 0 for any', defaultDescription: '8080' },
          host: { ...TEXT_OPTION, describe: 'The address to listen on', defaultDescription: '127.0.0.1' },
          url: { ...TEXT_OPTION, describe: 'The address that people use, where a proxy stands before the site' },
          queue: { ...TEXT_OPTION, describe: 'The URL of a Redis server, whose workers then mark' },
          jobs: {
            ...NUMBER_OPTION,
            describe: 'How many answers to mark at once',
            defaultDescription: 'one for each core',
          },
          link: { type: 'boolean', default: true, describe: 'Print a link for staff. Use --no-link in a service' },
          'allow-weak-isolation': { type: 'boolean', describe: 'Serve other machines even without bubblewrap' },
        })
        .example('$0 serve', 'Try the course on this machine')
        .example('$0 serve --url https://marks.example.edu --no-link', 'Serve a class, behind a proxy'),
    async (options) => {
      const site = await serve({ ...options, onNotice: tell });
      const link = options.link ? [`Sign in as staff: ${site.staffLink}`] : [];
      const behind = site.localUrl === site.url ? [] : [`It listens at ${site.localUrl}`];
      say([`The site is at ${site.url}`, ...behind, ...link, 'Stop it with Ctrl-C.'].join('\n'));
      await untilInterrupted((signal) => once(signal, 'abort'));
      await site.close();
    },
  );
}

function addInviteCommand(cli: Cli): void {
  cli.command(
    'invite',
    'Make personal links to the site, or revoke them',
    (command) =>
      command
        .options({
          roster: { ...TEXT_OPTION, describe: 'A CSV file of the people to invite' },
          out: { ...TEXT_OPTION, describe: 'The CSV file of links to write' },
          staff: { type: 'boolean', describe: 'Invite them as staff' },
          url: { ...TEXT_OPTION, describe: "The site's address", defaultDescription: 'the one that it last had' },
          replace: { type: 'boolean', describe: 'End their earlier links' },
          revoke: { ...TEXT_OPTION, describe: "End one person's links and sessions", conflicts: ['roster', 'out'] },
        })
        .example('$0 invite --roster class.csv --out site/links.csv', 'Invite a class')
        .example('$0 invite --revoke s001', 'Shut one person out'),
    async ({ roster, out, revoke: person, ...options }) => {
      if (person !== undefined)
        return say(safeLines([`${await revoke({ ...options, person })} can no longer sign in. Their work is kept.`]));
      if (!roster || !out)
        throw new InputError('Give --roster and --out to invite people, or --revoke to shut one out.');
      const invitations = await invite({ ...options, roster, out, onNotice: tell });
      const address = new URL(invitations[0]!.link).origin;
      say(`Wrote ${counted(invitations.length, 'link')} to ${out}, for the site at ${address}.`);
      say('A link signs in whoever has it, so send each person only their own.');
    },
  );
}

function addBackupCommand(cli: Cli): void {
  cli.command(
    'backup',
    "Copy the site's database, even while it runs",
    (command) =>
      command
        .option('out', { ...TEXT_OPTION, demandOption: true, describe: 'The file to write' })
        .example('$0 backup --out ../backups/2030-03-01.db', 'Keep a copy of every attempt and mark'),
    async (options) => {
      await backUp(options);
      say(`Wrote ${options.out}.`);
    },
  );
}

export function addSiteCommands(cli: Cli): void {
  addServeCommand(cli);
  addInviteCommand(cli);
  addBackupCommand(cli);
  addSubmitCommand(cli);
}
