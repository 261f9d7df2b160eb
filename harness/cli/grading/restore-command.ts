import { type Changes, type EarlierResults, earlierResults, InputError, restore } from '../../index.js';
import { counted } from '../../model/show.js';
import { type Cli, say, TEXT_OPTION } from '../command.js';
import { changeLines, reportsLine } from './grade-text.js';
import { safeLines, section } from './words.js';

const OPTIONS = {
  to: { ...TEXT_OPTION, describe: 'The number of the results to bring back', defaultDescription: 'list them' },
  results: { ...TEXT_OPTION, describe: 'The folder of results.json', defaultDescription: 'reports/<assignment>' },
} as const;

function differenceText({ changed, added, gone }: Changes): string {
  const differing = changed.length + added.length + gone.length;
  return differing === 0 ? 'the same marks as now' : `other marks than now for ${counted(differing, 'student')}`;
}

function versionLine({ version, startedAt, students, changes }: EarlierResults): string {
  const time = `${startedAt.slice(0, 10)} ${startedAt.slice(11, 19)} UTC`;
  return `${`${version}`.padStart(3)}  ${time}  ${counted(students, 'student')}${changes ? `, ${differenceText(changes)}` : ''}`;
}

function listLines(assignment: string, versions: EarlierResults[]): string[] {
  if (!versions[0]) return [`No earlier results of ${assignment} are kept. They are kept when a run changes them.`];
  return [
    ...section(`Earlier results of ${assignment}, newest first:`, versions.map(versionLine), Infinity).slice(1),
    '',
    `To bring some back, give their number, as in "seedmark restore ${assignment} --to ${versions[0].version}".`,
  ];
}

export function addRestoreCommand(cli: Cli): void {
  cli.command(
    'restore <assignment>',
    'List earlier results, or bring them back',
    (command) =>
      command
        .positional('assignment', { type: 'string', demandOption: true })
        .options(OPTIONS)
        .example('$0 restore lab-1', 'List the earlier results')
        .example('$0 restore lab-1 --to 3', 'Bring back number 3, with its reports'),
    async ({ to, course, assignment, results }) => {
      const stored = { course, assignment, results };
      if (to === undefined) return say(safeLines(listLines(assignment, await earlierResults(stored))));
      if (!/^\d+$/.test(to))
        throw new InputError(`--to takes a number that "seedmark restore ${assignment}" lists, but it is "${to}".`);
      const restored = await restore({ ...stored, version: Number(to) });
      const { changes, earlierVersion } = restored;
      const replaced =
        earlierVersion === undefined ? '' : ` Those that they replace are kept as number ${earlierVersion}.`;
      say(
        safeLines([
          `${assignment}: brought back the results with the number ${to}.${replaced}`,
          ...(changes ? changeLines(changes) : []),
          '',
          'The next "seedmark grade" marks the files as they are then. With --keep-higher, no changed question lowers these marks.',
          reportsLine(restored),
        ]),
      );
    },
  );
}
