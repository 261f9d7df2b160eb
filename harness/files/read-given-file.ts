import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '../model/problem.js';

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it does not exist',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  ELOOP: 'it is a link',
  ENAMETOOLONG: 'its path is too long',
};

/** Why the file system refused, in words and without the machine's paths. */
export function fileErrorCause(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return CAUSES[code ?? ''] ?? (syscall ? `the system reported ${code}` : messageOf(error));
}

/** Reads a file that the user named. `what` is its part in the command, such as "roster". */
export async function readGivenFile(file: string, what: string): Promise<Buffer> {
  try {
    return await readFile(file);
  } catch (error) {
    const message = `The ${what} cannot be read: ${fileErrorCause(error)}. Check the path.`;
    throw new InputError([{ place: { file }, message }]);
  }
}
