// Drafts questions from a solution that has no suites.
import { type Codebase, readCodebase } from '../../compile/codebase.js';
import { freeIdentifiers } from '../../compile/free-names.js';
import type { CompileSettings } from '../../model/needs.js';
import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';
import type { Draft } from './draft.js';
import { gather, type Gathered } from './gather.js';
import { subjectDrafts } from './subject-drafts.js';

export interface Solution extends Omit<Gathered, 'entries'> {
  drafts: Draft[];
  notices: string[];
}

/** The settings with which code is read before it has an assignment. */
export function readingSettings(compilerOptions: Json = {}): CompileSettings {
  const options = compilerOptions as CompileSettings['compilerOptions'];
  return { compilerOptions: options, provide: ['random'], support: [], packages: [], packageEntries: [] };
}

/** The `provide` setting, if the code uses `random` without declaring it. */
export function providedTo({ files }: Codebase): JsonObject {
  const needsRandom = files.some(
    ({ tree, units }) =>
      !units.some(({ declares }) => declares.includes('random')) &&
      freeIdentifiers(tree).some(({ text }) => text === 'random'),
  );
  return needsRandom ? { provide: ['random'] } : {};
}

export function readSolution(from: string): Solution {
  const gathered = gather(from);
  const codebase = readCodebase(gathered.files, readingSettings(gathered.settings.compilerOptions));
  const entries = codebase.files.filter(({ path }) => gathered.entries.includes(path));
  const notices: string[] = [];
  const drafts = subjectDrafts(codebase, entries, notices);
  return { ...gathered, settings: { ...gathered.settings, ...providedTo(codebase) }, drafts, notices };
}
