// All of `new` that needs the parser. It is loaded on first use.
import { readCodebase } from '../../compile/codebase.js';
import { freeIdentifiers } from '../../compile/free-names.js';
import { ignoredSettingsIn } from '../../compile/suite-config.js';
import type { CompileSettings } from '../../model/needs.js';
import { describeProblem } from '../../model/problem.js';
import { isTestFile } from '../../model/submission.js';
import type { Draft } from './draft.js';
import { gather, type Gathered } from './gather.js';
import { subjectDrafts } from './subject-drafts.js';
import { suiteDrafts } from './suite-drafts.js';

export interface Solution extends Gathered {
  drafts: Draft[];
  notices: string[];
}

export function readSolution(from: string): Solution {
  const gathered = gather(from);
  const compilerOptions = (gathered.settings.compilerOptions ?? {}) as CompileSettings['compilerOptions'];
  const codebase = readCodebase(gathered.files, {
    compilerOptions,
    provide: ['random'],
    support: [],
    packages: [],
    packageEntries: [],
  });
  const entries = codebase.files.filter(({ path }) => gathered.entries.includes(path));
  const suites = entries.filter(({ path }) => isTestFile(path));
  const notices = suites.length > 0 ? gathered.configs.flatMap(ignoredSettingsIn).map(describeProblem) : [];
  const subjects =
    suites.length > 0
      ? subjectDrafts(
          codebase,
          codebase.files.filter(({ path }) => !isTestFile(path)),
          [],
        )
      : subjectDrafts(codebase, entries, notices);
  const drafts = suites.length > 0 ? suites.flatMap((suite) => suiteDrafts(suite, subjects, notices)) : subjects;
  const needsRandom = codebase.files.some(
    ({ tree, units }) =>
      !units.some(({ declares }) => declares.includes('random')) &&
      freeIdentifiers(tree).some(({ text }) => text === 'random'),
  );
  return {
    ...gathered,
    settings: { ...gathered.settings, ...(needsRandom && { provide: ['random'] }) },
    drafts,
    notices,
  };
}
