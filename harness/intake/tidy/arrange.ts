import { posix } from 'node:path';
import { codeUnitOrder } from '../../model/code-unit-order.js';
import { groupBy } from '../../model/group-by.js';
import type { SourceFile } from '../../model/submission.js';
import { chooseSolution, type Choice, type Naming } from './choose-solution.js';
import { isSetAside, mayHoldStub, seemsLikeTests } from '../file-kinds.js';
import { nameKey, withoutCopyMark, withoutExtension, withoutNumberMark } from '../file-names.js';
import { findLinks, resolveInexactImports, rewriteImports } from './import-links.js';
import { listOf } from '../notes.js';
import type { StudentFile } from './read-sources.js';

/** Puts a student's files where the reference has its own, and keeps their imports of each other working. */
export function arrange(all: StudentFile[], naming: Naming): { files: SourceFile[]; notes: string[] } {
  const choices = chooseSolution(all, naming);
  const chosen = new Set(choices.map(({ source }) => source));
  const allLinks = findLinks(all);
  const imported = new Set(allLinks.flatMap((link) => link.imported ?? []));
  const copies = new Set(
    choices.flatMap((choice) => copiesIn(choice, naming)).filter((copy) => !chosen.has(copy) && !imported.has(copy)),
  );
  const sources = all.filter((source) => !copies.has(source));
  const links = allLinks.filter(({ importer }) => !copies.has(importer));

  removeWrapperFolders(sources, choices[0]);
  for (const { source, expected } of choices) source.path = withoutExtension(expected) + posix.extname(source.path);
  const settled = new Set([...chosen, ...imported]);
  resolveInexactImports(links, sources, settled);
  removeMarks(sources, settled, naming);
  separateClashes([...chosen, ...sources.filter((source) => !chosen.has(source))]);
  const mendedImports = rewriteImports(links, sources);

  const renamed = sources.filter(({ from, path }) => posix.basename(from) !== posix.basename(path));
  const notes = choices.flatMap(({ source, others }) => {
    const passedOver = others.filter((other) => copies.has(other)).map(({ from }) => from);
    return passedOver.length > 0
      ? [`Marked ${source.from}, and left out its other version: ${listOf(passedOver)}.`]
      : [];
  });
  if (renamed.length > 0) notes.push(`Read ${listOf(renamed.map(({ from, path }) => `${from} as ${path}`))}.`);
  if (mendedImports.length > 0) notes.push(`Read the import ${listOf(mendedImports)}.`);
  return {
    files: sources.map(({ path, text }) => ({ path, text })).sort((a, b) => codeUnitOrder(a.path, b.path)),
    notes,
  };
}

/** Other versions of a chosen file. Outside Canvas, `a-2.ts` beside `a.ts` may be a second part, and so stays. */
function copiesIn({ expected, source, others }: Choice, { numberedUploads }: Naming): StudentFile[] {
  if (numberedUploads) return others;
  const copies = others.filter(({ path }) => nameKey(withoutCopyMark(path)) === nameKey(expected));
  const mayBeAnswer = ({ path, text }: StudentFile): boolean =>
    text !== source.text && text.trim() !== '' && !isSetAside(path) && !seemsLikeTests(path);
  // The student may have worked in a copy, and left the starter's file as it was.
  const kept = copies.length > 0 && mayHoldStub(source.text) ? copies.find(mayBeAnswer) : undefined;
  return copies.filter((copy) => copy !== kept);
}

/** Moves the solution's folder to the expected one, and lifts everything else out of the folders round it. */
function removeWrapperFolders(sources: StudentFile[], anchor: Choice | undefined): void {
  const foldersOf = (path: string): string[] => path.split('/').slice(0, -1);
  const from = anchor ? foldersOf(anchor.source.path) : sources.map(({ path }) => foldersOf(path)).reduce(sharedStart);
  const to = foldersOf(anchor?.expected ?? '');
  while (to.length > 0 && to.at(-1)?.toLowerCase() === from.at(-1)?.toLowerCase())
    [from, to].forEach((list) => list.pop());
  for (const source of sources) {
    const shared = sharedStart(from, foldersOf(source.path)).length;
    const start = to.slice(0, Math.max(0, to.length - (from.length - shared)));
    source.path = [...start, ...source.path.split('/').slice(shared)].join('/');
  }
}

function sharedStart(a: string[], b: string[]): string[] {
  const end = a.findIndex((part, index) => part !== b[index]);
  return a.slice(0, end < 0 ? a.length : end);
}

/** `a (1).test.ts` becomes `a.test.ts`, unless another file would have that name too. */
function removeMarks(sources: StudentFile[], settled: Set<StudentFile>, { numberedUploads }: Naming): void {
  const plainPath = ({ path, from }: StudentFile): string =>
    numberedUploads && !from.includes('/') ? withoutNumberMark(withoutCopyMark(path)) : withoutCopyMark(path);
  for (const [path, [source, ...others]] of groupBy(sources, plainPath)) {
    if (others.length === 0 && !settled.has(source)) source.path = path;
  }
}

/** Where two files ended at one path, the later goes into a folder of its own. */
function separateClashes(sources: StudentFile[]): void {
  const taken = new Set<string>();
  for (const source of sources) {
    while (taken.has(source.path)) source.path = `other/${source.path}`;
    taken.add(source.path);
  }
}
