import { dirname, posix, resolve, sep } from 'node:path';
import type { HandIn } from '../model/submission.js';
import { type AliasResolver, isSettingsFile, readAliases } from './tidy/aliases.js';
import { ArchiveTree } from './collect/archive-tree.js';
import { givenEntry } from './collect/disk.js';
import { type TreeEntry, type FileEntry, isArchive, tryList, tryText } from './collect/entry.js';
import { normaliseExtension } from './file-names.js';
import { findFiles, type CollectedFiles } from './collect/find-files.js';
import { bareImports, importTarget, pathsFor, relativeImports } from './tidy/imports.js';
import { contentsOf } from './collect/layouts/layout.js';
import { studentId } from './collect/layouts/plain.js';
import { LIMITS } from './limits.js';
import { type TidiedSubmission, tidySubmission } from './tidy/tidy-submission.js';

const ADVICE = 'Name the file or the folder that holds the code.';

/** One student's work: a folder, a zip, or a file with the files that it imports from its folder. */
export async function readSubmission(
  fileOrDir: string,
  { expectedFiles, asProject }: { expectedFiles: string[]; asProject?: boolean },
): Promise<HandIn> {
  const entry = givenEntry(fileOrDir, ADVICE);
  const isSingle = entry.kind === 'file' && !isArchive(entry);
  const collected = isSingle
    ? await withImports(resolve(fileOrDir), entry, expectedFiles)
    : await findFiles(contentsOf(entry));
  const named = isSingle ? collected.found[0]?.path : undefined;
  const { files, refusal, notes } = await tidySubmission(collected, { expectedFiles, asProject, named });
  return { id: studentId(entry), files, ...(refusal && { refusal }), ...(notes.length > 0 && { intakeNotes: notes }) };
}

/** One student's work as it was sent to the site. It is read as a folder of these files would be. */
export async function readSentFiles(
  sent: { path: string; bytes: Buffer }[],
  naming: { expectedFiles: string[]; asProject?: boolean },
): Promise<TidiedSubmission> {
  const tree = new ArchiveTree();
  for (const { path, bytes } of sent)
    tree.add(path.replaceAll('\\', '/'), (name) => ({
      kind: 'file',
      name,
      size: bytes.length,
      read: async () => bytes,
    }));
  return tidySubmission(await findFiles(tree.asFolder('').list()), naming);
}

async function withImports(fullPath: string, file: FileEntry, expectedFiles: string[]): Promise<CollectedFiles> {
  // Where the assignment expects src/a.ts, the folder above src/ is the student's too.
  const start = expectedFiles.find((expected) => fullPath.replaceAll(sep, '/').endsWith(`/${expected}`)) ?? file.name;
  const root = givenEntry(resolve(dirname(fullPath), posix.relative(`/${posix.dirname(start)}`, '/')), ADVICE);
  const lookUp = finder(root);
  const reached = new Map<string, TreeEntry>([[start, file]]);
  const settings = tryList(root).flatMap((entry) =>
    entry.kind === 'file' && isSettingsFile(entry.name) ? { path: entry.name, file: entry } : [],
  );
  let aliases: AliasResolver | undefined;
  let usesAliases = false;
  for (const [path, entry] of reached) {
    if (entry.kind !== 'file' || entry.size > LIMITS.fileBytes || reached.size > LIMITS.keptFiles) continue;
    const source = { path: normaliseExtension(path), text: await tryText(entry) };
    const imports = relativeImports(source).map((specifier) => pathsFor(importTarget(path, specifier)));
    for (const specifier of bareImports(source)) {
      const paths = (aliases ??= await readAliases(settings))(path, specifier);
      imports.push(paths);
      usesAliases ||= paths.some(lookUp);
    }
    for (const found of imports.map((paths) => paths.map(lookUp).find(Boolean)))
      if (found && !reached.has(found.path)) reached.set(found.path, found.entry);
  }
  if (usesAliases) for (const { path, file } of settings) reached.set(path, file);
  const entries = [...reached];
  return {
    found: entries.flatMap(([path, entry], order) => (entry.kind === 'file' ? [{ path, file: entry, order }] : [])),
    leftOut: entries.flatMap(([path, entry]) => (entry.kind === 'blocked' ? [{ path, reason: entry.reason }] : [])),
  };
}

/** Finds a file below the root, in any letter case, without passing through a link. */
function finder(root: TreeEntry): (path: string) => { path: string; entry: TreeEntry } | undefined {
  const listings = new Map<TreeEntry, TreeEntry[]>();
  return (path) => {
    let entry: TreeEntry | undefined = root;
    const names: string[] = [];
    for (const part of path.split('/')) {
      const inside: TreeEntry[] = listings.get(entry) ?? tryList(entry);
      listings.set(entry, inside);
      entry =
        inside.find(({ name }) => name === part) ??
        inside.find(({ name }) => normaliseExtension(name).toLowerCase() === part.toLowerCase());
      if (!entry) return undefined;
      names.push(entry.name);
    }
    return entry.kind === 'folder' ? undefined : { path: names.join('/'), entry };
  };
}
