import { once } from 'node:events';
import { startWorker } from '../../index.js';
import { type Cli, NUMBER_OPTION, say, TEXT_OPTION, TRUST_OPTION } from '../command.js';
import { untilInterrupted } from './interrupt.js';
import { safeLines } from './words.js';

export function addWorkerCommand(cli: Cli): void {
  cli.command(
    'worker',
    "Mark for 'grade --queue' on another machine",
    (command) =>
      command
        .options({
          queue: { ...TEXT_OPTION, demandOption: true, describe: 'The URL of the Redis server' },
          jobs: {
            ...NUMBER_OPTION,
            describe: 'How many submissions to mark at once',
            defaultDescription: 'one for each core',
          },
          'require-isolation': { type: 'boolean', describe: 'Refuse to start without bubblewrap' },
          ...TRUST_OPTION,
        })
        .example('$0 worker --queue redis://queue.example:6379', 'Mark until stopped with Ctrl-C'),
    async (options) => {
      const worker = await startWorker({ ...options, onNotice: (notice) => say(safeLines([notice])) });
      await untilInterrupted((signal) => once(signal, 'abort'));
      say('Stopping once the jobs under way are done.');
      await worker.close();
    },
  );
}
