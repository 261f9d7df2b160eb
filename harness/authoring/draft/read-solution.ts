// Drafts questions from a solution. This part of `new` needs the TypeScript compiler, so it is loaded on first use.
import { type CodeFile, readCodebase } from '../../compile/codebase.js';
import { freeIdentifiers } from '../../compile/free-names.js';
import { solutionFiles } from '../../compile/locate.js';
import { ignoredSettingsIn } from '../../compile/suite-config.js';
import { describedTitle, runnerCall } from '../../compile/suite-syntax.js';
import { lineOf } from '../../compile/syntax.js';
import type { CompileSettings } from '../../model/needs.js';
import { describeProblem } from '../../model/problem.js';
import { baseName } from '../../model/resolve-import.js';
import { isTestFile } from '../../model/submission.js';
import type { Draft } from './draft.js';
import { gather, type Gathered } from './gather.js';
import { subjectDrafts } from './subject-drafts.js';

export interface Solution extends Gathered {
  drafts: Draft[];
  notices: string[];
}

/** Drafts a question for each top-level `describe`. A block that is named after one of `subjects` takes its prompt. */
function suiteDrafts({ path: suite, tree }: CodeFile, subjects: Draft[], notices: string[]): Draft[] {
  const isSkipped = (text: string): boolean => /^\w+\.(skip|todo)\b/.test(text);
  const blocks = tree.statements.filter(
    (one) => runnerCall(one, /^(describe|suite|it|test)$/) && !isSkipped(one.getText()),
  );
  const titles = [...new Set(blocks.flatMap((block) => describedTitle(block) ?? []))];
  const draft = (title: string, describe?: string): Draft => {
    const namesake = subjects.find((subject) => subject.title === title.replace(/\(\)$/, ''));
    const prompt = namesake?.fields.prompt ?? `Write the code that the tests of "${title}" ask for.`;
    return { title, fields: { prompt }, tests: [{ test: { suite, ...(describe !== undefined && { describe }) } }] };
  };
  if (titles.length === 0) {
    const hasTests = /\b(it|test)(\.\w+)*[(`]/.test(tree.text);
    return hasTests ? [draft(baseName(suite).replace(/(\.(test|spec))?\.\w+$/, ''))] : [];
  }
  for (const block of blocks.filter((one) => describedTitle(one) === undefined)) {
    notices.push(
      `${suite}:${lineOf(block)} is in no question. Put it in a top-level describe whose title is written out, and add a question for that.`,
    );
  }
  return titles.map((title) => draft(title, title));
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
      ? subjectDrafts(codebase, solutionFiles(codebase), [])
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
