import { posix } from 'node:path';
import { foldLetters } from './roster/roster-names.js';

/** What browsers and file managers add to a second copy. */
const COPY_MARK = /(?: ?\((\d+)\)|(?: - | )copy(?: \(?(\d+)\)?)?){1,4}(?=\.|$)/i;
/** What Canvas adds to a file that was handed in before, and macOS to a second download. */
const NUMBER_MARK = /[- ](?:(\d{1,2})|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=\.|$)/gi;

/** `a.TS`, `a.ts.txt`, `a.ts.ts` and `a.ts (1)` all end in `.ts`. */
export function normaliseExtension(path: string): string {
  return path.replace(
    /\.([cm]?[jt]s|[jt]sx|json|html?|css)( ?\(\d+\)|-\d)?(?:\.txt|\.\1)*[ .]*$/i,
    (_, extension: string, mark = '') => `${mark}.${extension.toLowerCase()}`,
  );
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

const inName = (path: string, change: (name: string) => string): string => path.replace(/[^/]*$/, change);

export function withoutCopyMark(path: string): string {
  return inName(path, (name) => name.replace(COPY_MARK, ''));
}

export function withoutNumberMark(path: string): string {
  return inName(path, (name) => name.replace(NUMBER_MARK, ''));
}

export function copyNumber(path: string): number {
  const name = posix.basename(path);
  const [mark] = COPY_MARK.exec(name) ?? name.match(NUMBER_MARK) ?? [];
  return mark === undefined ? 0 : Number(/\d+(?=\)?$)/.exec(mark)?.[0] ?? 1);
}

/** A file's name without what people vary: folder, extension, letter case, accents, dashes and spaces. */
export function nameKey(path: string): string {
  return foldLetters(withoutExtension(posix.basename(path)));
}

/** The keys of a file's name: as it is, without a copy mark, and without a number mark too. */
export function nameKeysOf(path: string): string[] {
  return [path, withoutCopyMark(path), withoutNumberMark(withoutCopyMark(path))].map(nameKey);
}

export function isNamedLike(path: string, expected: string): boolean {
  return nameKeysOf(path).includes(nameKey(expected));
}
