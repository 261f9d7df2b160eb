import { posix } from 'node:path';
import { isCodeFile, isTestFile } from '../../model/submission.js';
import { isDeclarationFile, isOwnCode, isSetAside, seemsLikeTests } from '../file-kinds.js';
import { copyNumber, isNamedLike, nameKey } from '../file-names.js';
import type { StudentFile } from './read-sources.js';

export interface Naming {
  /** The paths of the reference's solution files. */
  expectedFiles: string[];
  /** Keeps every kind of file, and changes none. */
  asProject?: boolean;
  /** The entries are Canvas's uploads, newest first, whose names may have gained a number. */
  numberedUploads?: boolean;
  /** The file that the user named as the solution. */
  named?: string;
}

export interface Choice {
  expected: string;
  source: StudentFile;
  /** The other files of that name. */
  others: StudentFile[];
}

/** Which of the student's files stands for each of the reference's. */
export function chooseSolution(sources: StudentFile[], naming: Naming): Choice[] {
  const { expectedFiles, named } = naming;
  const taken = new Set<StudentFile>();
  // Longer paths choose first, so that `lib/index.ts` is not taken for `index.ts`.
  const choices = expectedFiles
    .toSorted((a, b) => b.length - a.length)
    .flatMap((expected) => {
      const fits = sources.filter((source) => !taken.has(source) && canStandFor(source.path, expected, expectedFiles));
      const [source, ...others] = fits.sort(byPreference(expected, naming));
      if (source) taken.add(source);
      return source ? [{ expected, source, others }] : [];
    });
  const [expected] = expectedFiles;
  if (choices.length > 0 || expected === undefined || expectedFiles.length > 1) return choices;
  const [source, ...more] = sources.filter(({ from, path }) => isOwnCode(path) && (named ?? from) === from);
  return source && more.length === 0 ? [{ expected, source, others: [] }] : [];
}

function canStandFor(path: string, expected: string, expectedFiles: string[]): boolean {
  const kind = (file: string): string => [isCodeFile(file), isTestFile(file), isDeclarationFile(file)].join();
  if (kind(path) !== kind(expected) || !isNamedLike(path, expected)) return false;
  const claims = (file: string): number => Number(nameKey(path) === nameKey(file)) + Number(path === file);
  return expectedFiles.every((other) => claims(other) <= claims(expected));
}

function byPreference(expected: string, { numberedUploads }: Naming): (a: StudentFile, b: StudentFile) => number {
  const penalties = ({ path, from, text, order }: StudentFile): number[] => [
    Number(text.trim() === ''),
    Number(seemsLikeTests(path)),
    Number(isSetAside(path)),
    numberedUploads ? order : 0,
    Number(nameKey(path) !== nameKey(expected)),
    Number(!`/${from}`.endsWith(`/${expected}`)),
    Number(posix.extname(from).toLowerCase() !== posix.extname(expected)),
    path.split('/').length,
    -copyNumber(path),
    order,
  ];
  return (a, b) => {
    const ofB = penalties(b);
    const differences = penalties(a).map((penalty, index) => penalty - (ofB[index] ?? 0));
    return differences.find(Boolean) ?? 0;
  };
}
