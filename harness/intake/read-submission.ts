import { dirname, posix, resolve, sep } from 'node:path';
import type { HandIn } from '../model/submission.js';
import { type Aliases, isSettingsFile, readAliases } from './aliases.js';
import { givenEntry } from './disk.js';
import { isZip, peek, type Entry, type File } from './entry.js';
import { mendExtension } from './file-names.js';
import { findFiles, type Findings } from './find-files.js';
import { withoutBlanks } from './hand-in.js';
import { bareImports, importTarget, pathsFor, relativeImports } from './imports.js';
import { contentsOf } from './layouts/layout.js';
import { studentId } from './layouts/plain.js';
import { LIMITS } from './limits.js';
import { readText } from './read-sources.js';
import { readWork } from './read-work.js';

const ADVICE = 'Name the file or the folder that holds the code.';

/** One student's work: a folder, a zip, or a file with the files that it imports from its folder. */
export async function readSubmission(
  fileOrDir: string,
  { expectedFiles }: { expectedFiles: string[] },
): Promise<HandIn> {
  const entry = givenEntry(fileOrDir, ADVICE);
  const isSingle = entry.kind === 'file' && !isZip(entry);
  const findings = isSingle
    ? await withImports(resolve(fileOrDir), entry, expectedFiles)
    : await findFiles(contentsOf(entry));
  const named = isSingle ? findings.found[0]?.path : undefined;
  const { files, refusal, notes } = await readWork(findings, { expectedFiles, named });
  return { id: studentId(entry), files, ...withoutBlanks({ refusal, intakeNotes: notes }) };
}

async function withImports(fullPath: string, file: File, expectedFiles: string[]): Promise<Findings> {
  // Where the assignment expects src/a.ts, the folder above src/ is the student's too.
  const start = expectedFiles.find((expected) => fullPath.replaceAll(sep, '/').endsWith(`/${expected}`)) ?? file.name;
  const root = givenEntry(resolve(dirname(fullPath), posix.relative(`/${posix.dirname(start)}`, '/')), ADVICE);
  const lookUp = finder(root);
  const reached = new Map<string, Entry>([[start, file]]);
  const settings = peek(root).flatMap((entry) =>
    entry.kind === 'file' && isSettingsFile(entry.name) ? { path: entry.name, file: entry } : [],
  );
  let aliases: Aliases | undefined;
  let usesAliases = false;
  for (const [path, entry] of reached) {
    if (entry.kind !== 'file' || entry.size > LIMITS.fileBytes || reached.size > LIMITS.keptFiles) continue;
    const read = await readText(entry);
    const source = { path: mendExtension(path), text: 'text' in read ? read.text : '' };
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
    leftOut: entries.flatMap(([path, entry]) => (entry.kind === 'barred' ? [{ path, reason: entry.reason }] : [])),
  };
}

/** Finds a file below the root, in any letter case, without passing through a link. */
function finder(root: Entry): (path: string) => { path: string; entry: Entry } | undefined {
  const listings = new Map<Entry, Entry[]>();
  return (path) => {
    let entry: Entry | undefined = root;
    const names: string[] = [];
    for (const part of path.split('/')) {
      const inside: Entry[] = listings.get(entry) ?? peek(entry);
      listings.set(entry, inside);
      entry =
        inside.find(({ name }) => name === part) ??
        inside.find(({ name }) => mendExtension(name).toLowerCase() === part.toLowerCase());
      if (!entry) return undefined;
      names.push(entry.name);
    }
    return entry.kind === 'folder' ? undefined : { path: names.join('/'), entry };
  };
}
