import { isCodeFile, type SourceFile } from '../model/submission.js';
import { resolveAliases } from './aliases.js';
import { arrange } from './arrange.js';
import type { Naming } from './choose-solution.js';
import { isDeclarationFile, seemsLikeTests } from './file-kinds.js';
import { isNamedLike, mendExtension } from './file-names.js';
import type { Findings } from './find-files.js';
import { leftOutNotes, refusalFor, type LeftOut } from './notes.js';
import { readSources, type Source } from './read-sources.js';

/** What was handed in at one time. */
export interface Work {
  files: SourceFile[];
  refusal?: string;
  notes: string[];
}

export async function readWork(findings: Findings, naming: Naming): Promise<Work> {
  if (findings.refusal) return { files: [], refusal: findings.refusal, notes: [] };
  const { sources, leftOut: unread } = await readSources(findings.found, naming.expectedFiles);
  const leftOut = [...findings.leftOut, ...unread];
  const refusal = whyUnmarkable(sources, leftOut, naming.expectedFiles);
  if (refusal) return { files: [], refusal, notes: [] };
  const aliasNotes = await resolveAliases(sources, findings.found);
  const { files, notes } = arrange(sources, naming);
  return { files, notes: [...aliasNotes, ...notes, ...leftOutNotes(leftOut)] };
}

/** A file that could not be taken costs the submission only where it was the solution. */
function whyUnmarkable(sources: Source[], leftOut: LeftOut[], expectedFiles: string[]): string | undefined {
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
  const lost = leftOut.filter(({ path, matters }) => matters && isSolution(mendExtension(path)));
  return lost.length > 0 && !written.some(({ path }) => isSolution(path)) ? refusalFor(lost) : undefined;
}
