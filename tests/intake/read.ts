import { readClass, type ClassOptions } from '../../harness/intake/read-class.js';
import type { HandIn } from '../../harness/model/submission.js';

export async function read(path: string, options: Partial<ClassOptions> = {}) {
  const found = await readClass(path, { expectedFiles: ['double-it.ts'], ...options });
  const ids = found.handIns.map(({ id }) => id);
  return { ...found, ids, student: (id: string) => found.handIns[ids.indexOf(id)]! };
}

export const textsOf = ({ files }: Pick<HandIn, 'files'>) => Object.fromEntries(files.map((f) => [f.path, f.text]));
