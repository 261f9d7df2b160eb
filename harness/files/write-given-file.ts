import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../model/problem.js';
import { fileErrorCause } from './read-given-file.js';

interface WriteOptions {
  /** What the message says after the cause, if the file cannot be written. */
  advice?: string;
  /** Whether only its owner may read the file. */
  isSecret?: boolean;
}

/** Writes the file that the user named with `--out`, and makes its folder. */
export function writeGivenFile(file: string, content: Uint8Array | string, options: WriteOptions = {}): void {
  const { advice = 'Give --out the path of a file.', isSecret } = options;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: isSecret ? 0o600 : undefined });
  } catch (error) {
    throw new InputError(`${file} cannot be written: ${fileErrorCause(error)}. ${advice}`);
  }
}
