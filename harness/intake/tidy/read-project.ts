// Reads a submission that is a project, with pages, styles and data. No text is changed, and the folders stay as they are.
import { posix } from 'node:path';
import { decodeText } from '../../files/decode-text.js';
import { fileErrorCause } from '../../files/read-given-file.js';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import { groupBy } from '../../model/group-by.js';
import { inMegabytes } from '../../model/show.js';
import { isCodeFile, isPageFile, isToolFile, type SourceFile } from '../../model/submission.js';
import type { CollectedFiles, FoundFile } from '../collect/find-files.js';
import { buildOutputTest, isInBuildFolder, isSetAside } from '../file-kinds.js';
import { isNamedLike, normaliseExtension, withoutExtension } from '../file-names.js';
import { LIMITS } from '../limits.js';
import { type LeftOut, leftOutNotes, listOf, refusalFor } from '../notes.js';
import type { Naming } from './choose-solution.js';

type PlacedFile = FoundFile & { from: string };

/** A script may be written in JavaScript or TypeScript, so its extension does not count. */
const placeKey = (path: string): string => (isCodeFile(path) ? withoutExtension(path) : path);

/** The folder under which most of the expected files are at their expected paths. It is empty, or ends with `/`. */
function findRoot(paths: string[], expectedFiles: string[]): string {
  const roots = paths.flatMap((path) =>
    expectedFiles.flatMap((expected) =>
      `/${placeKey(path)}`.endsWith(`/${placeKey(expected)}`)
        ? placeKey(path).slice(0, -placeKey(expected).length)
        : [],
    ),
  );
  const [best] = [...groupBy(roots, (root) => root)].sort(
    ([a, inA], [b, inB]) =>
      Number(isSetAside(a)) - Number(isSetAside(b)) || inB.length - inA.length || a.length - b.length,
  );
  if (best) return best[0];
  const [first = ''] = paths;
  const folders = [...first.matchAll(/\//g)].map(({ index }) => first.slice(0, index + 1));
  return folders.findLast((folder) => paths.every((path) => path.startsWith(folder))) ?? '';
}

/**
 * Puts a file where it is expected, if it was handed in under a similar name or without its folder. Platforms do both.
 * The other files of its folder go with it, so that imports keep working.
 */
function moveToExpected(files: PlacedFile[], { expectedFiles, numberedUploads }: Naming): void {
  const expectedKeys = new Set(expectedFiles.map(placeKey));
  const isPlaced = ({ path }: PlacedFile): boolean => expectedKeys.has(placeKey(path));
  const foldersInPlace = new Set(files.filter(isPlaced).map(({ path }) => posix.dirname(path)));
  const movedFolders = new Map<string, string>();
  for (const expected of expectedFiles) {
    const folder = posix.dirname(expected);
    const inPlace = files.find(({ path }) => placeKey(path) === placeKey(expected));
    const fits = (file: PlacedFile): boolean =>
      ['.', folder].includes(posix.dirname(file.path)) &&
      (isCodeFile(expected) ? isCodeFile(file.path) : posix.extname(file.path) === posix.extname(expected)) &&
      isNamedLike(file.path, expected) &&
      (file === inPlace || !isPlaced(file));
    // Canvas lists its uploads newest first.
    const chosen = numberedUploads
      ? files.filter(fits).sort((a, b) => a.order - b.order)[0]
      : (inPlace ?? files.find(fits));
    if (!chosen || chosen === inPlace) continue;
    if (inPlace) files.splice(files.indexOf(inPlace), 1);
    const from = posix.dirname(chosen.path);
    if (!foldersInPlace.has(from) && !movedFolders.has(from)) movedFolders.set(from, folder);
    chosen.path = withoutExtension(expected) + posix.extname(chosen.path);
  }
  const target = movedFolders.get('.');
  if (target === undefined) return;
  for (const file of files.filter((one) => !isPlaced(one))) {
    const path = posix.join(target, file.path);
    if (!files.some((other) => other.path === path)) file.path = path;
  }
}

async function readFiles(placed: PlacedFile[], leftOut: LeftOut[]): Promise<SourceFile[]> {
  const files: SourceFile[] = [];
  const spent = { bytes: 0, files: 0 };
  // Code is read first, and then the smallest data, in case the submission is past a limit.
  const isAnswer = ({ path }: PlacedFile): boolean => isCodeFile(path) || isPageFile(path);
  const inOrder = placed.toSorted((a, b) => Number(isAnswer(b)) - Number(isAnswer(a)) || a.file.size - b.file.size);
  for (const { from, path, file } of inOrder) {
    const leaveOut = (reason: string): number => leftOut.push({ path: from, reason, matters: true });
    if (++spent.files > LIMITS.keptFiles || (spent.bytes += file.size) > LIMITS.projectBytes) {
      leaveOut(`is past a project's limit of ${LIMITS.keptFiles} files and ${inMegabytes(LIMITS.projectBytes)}`);
      continue;
    }
    try {
      const bytes = await file.read();
      const decoded = decodeText(bytes);
      const isText = decoded.kind === 'text' && file.size <= LIMITS.fileBytes;
      files.push(isText ? { path, text: decoded.text } : { path, text: '', base64: bytes.toString('base64') });
    } catch (error) {
      leaveOut(`cannot be read: ${fileErrorCause(error)}`);
    }
  }
  return files.sort((a, b) => codeUnitOrder(a.path, b.path));
}

export async function readProject(
  collected: CollectedFiles,
  naming: Naming,
): Promise<{ files: SourceFile[]; refusal?: string; notes: string[] }> {
  const { expectedFiles } = naming;
  const leftOut = [...collected.leftOut];
  const found = collected.found.map((one) => ({ ...one, from: one.path, path: normaliseExtension(one.path) }));
  const root = findRoot(
    found.map(({ path }) => path),
    expectedFiles,
  );
  const inRoot = found.flatMap((one) =>
    one.path.startsWith(root) ? { ...one, path: one.path.slice(root.length) } : [],
  );
  const isGenerated = buildOutputTest(inRoot.map(({ path }) => path));
  const whyLeftOut = ({ path, file }: PlacedFile): string | undefined => {
    if (expectedFiles.includes(path)) return undefined;
    if (isToolFile(file.name)) return 'belongs to a tool';
    const isOutput = isGenerated(path) && (isCodeFile(path) || isInBuildFolder(path.replace(/\/.*/, '/')));
    return isOutput ? 'was built from the sources' : undefined;
  };
  for (const { from, path } of found) {
    if (!path.startsWith(root)) leftOut.push({ path: from, reason: "is outside the project's folder" });
  }
  const placed = inRoot.filter((one) => {
    const reason = whyLeftOut(one);
    if (reason) leftOut.push({ path: one.from, reason });
    return !reason;
  });
  moveToExpected(placed, naming);

  const files = await readFiles(placed, leftOut);
  const isAnswer = ({ path, text }: SourceFile): boolean =>
    text.trim() !== '' && (isCodeFile(path) || isPageFile(path) || expectedFiles.includes(path));
  if (!files.some(isAnswer)) {
    const others = placed.map(({ from }) => ({ path: from, reason: 'is not code' }));
    return { files: [], refusal: refusalFor([...leftOut, ...others], 'the files of your project'), notes: [] };
  }
  const moved = placed.filter(({ from, path }) => from !== root + path).map(({ from, path }) => `${from} as ${path}`);
  return { files, notes: [...(moved.length > 0 ? [`Read ${listOf(moved)}.`] : []), ...leftOutNotes(leftOut)] };
}
