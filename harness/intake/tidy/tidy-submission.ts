// Turns the files that a student handed in into those that the assignment expects, and notes each change.
import { isCodeFile, type SourceFile } from '../../model/submission.js';
import { resolveAliases } from './aliases.js';
import { arrange } from './arrange.js';
import type { Naming } from './choose-solution.js';
import { isDeclarationFile, seemsLikeTests } from '../file-kinds.js';
import { isNamedLike, normaliseExtension } from '../file-names.js';
import type { CollectedFiles } from '../collect/find-files.js';
import { leftOutNotes, refusalFor, type LeftOut } from '../notes.js';
import { readProject } from './read-project.js';
import { readSources, type StudentFile } from './read-sources.js';

/** What was handed in at one time. */
export interface TidiedSubmission {
  files: SourceFile[];
  refusal?: string;
  notes: string[];
}

export async function tidySubmission(collected: CollectedFiles, naming: Naming): Promise<TidiedSubmission> {
  if (collected.refusal) return { files: [], refusal: collected.refusal, notes: [] };
  if (naming.asProject) return readProject(collected, naming);
  const { sources, leftOut: unread } = await readSources(collected.found, naming.expectedFiles);
  const leftOut = [...collected.leftOut, ...unread];
  const refusal = whyUnmarkable(sources, leftOut, naming.expectedFiles);
  if (refusal) return { files: [], refusal, notes: [] };
  const aliasNotes = await resolveAliases(sources, collected.found);
  const { files, notes } = arrange(sources, naming);
  return { files, notes: [...aliasNotes, ...notes, ...leftOutNotes(leftOut)] };
}

/** A submission is refused if it has no code, or if the solution is among the files that were left out. */
function whyUnmarkable(sources: StudentFile[], leftOut: LeftOut[], expectedFiles: string[]): string | undefined {
  const code = sources.filter(({ path }) => isCodeFile(path) && !isDeclarationFile(path));
  const written = code.filter(({ text }) => text.trim() !== '');
  const isSolution = (path: string): boolean =>
    isCodeFile(path) && !seemsLikeTests(path) && expectedFiles.some((expected) => isNamedLike(path, expected));
  if (written.length === 0) {
    const empty = code.map(({ from }) => ({ path: from, reason: 'is empty', matters: true }));
    const data = sources
      .filter((source) => !code.includes(source))
      .map(({ from }) => ({ path: from, reason: 'is not code' }));
    return refusalFor([...empty, ...leftOut, ...data]);
  }
  const lost = leftOut.filter(({ path, matters }) => matters && isSolution(normaliseExtension(path)));
  return lost.length > 0 && !written.some(({ path }) => isSolution(path)) ? refusalFor(lost) : undefined;
}
