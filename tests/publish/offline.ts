import { delimiter, join } from 'node:path';
import { repository } from '../support/folders.js';
import { NO_PLATFORM } from './stand-in.js';

/** An environment in which scripts may run `npm install`, and reach neither a registry nor a platform. */
export const OFFLINE = {
  ...NO_PLATFORM,
  PATH: [join(repository, 'tests/publish/fixtures/bin'), process.env.PATH].join(delimiter),
  LENT_PACKAGES: join(repository, 'node_modules'),
  npm_config_offline: 'true',
  npm_config_update_notifier: 'false',
};

export const RIGHT = 'export function double(n: number): number {\n  return n * 2;\n}\n';
export const WRONG = RIGHT.replace('n * 2', 'n < 5 ? n * 2 : 0');

export const LAB = {
  'questions/lab/double.json': {
    function: 'double',
    marks: 10,
    tests: [
      { args: [2], example: true },
      { args: [7777] },
      { random: { count: 10, args: [{ type: 'integer', minimum: 0, maximum: 99 }] } },
    ],
  },
  'reference/lab/double.ts': RIGHT,
};
