import { readFileSync } from 'node:fs';
import { builtFile } from './built-file.js';

type Manifest = Record<string, unknown> & {
  version: string;
  bin: { seedmark: string };
  dependencies: Record<string, string>;
};

export const seedmarkManifest = JSON.parse(readFileSync(builtFile('../package.json'), 'utf8')) as Manifest;
export const seedmarkVersion = seedmarkManifest.version;
