import { readFileSync } from 'node:fs';
import { builtFile } from './built-file.js';

export const seedmarkVersion = (JSON.parse(readFileSync(builtFile('../package.json'), 'utf8')) as { version: string })
  .version;
