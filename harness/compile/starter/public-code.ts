// Cuts a question's `setup`, its `view` and its suites down to what students may see.
import type { ts } from 'ts-morph';
import type { CompileSettings } from '../../model/needs.js';
import type { Place } from '../../model/problem.js';
import { blockName } from '../../model/suite.js';
import type { SourceTask } from '../codebase.js';
import type { ExtractedCode } from '../reference-override.js';
import { extractFromReference } from '../reference.js';
import type { SnippetSource } from '../snippet.js';
import { describedTitle } from '../suite-syntax.js';
import { lineOf, parse } from '../syntax.js';
import { keepBlock, useHiddenTests } from './nested-blocks.js';
import { type Keeping, TreeShaker, type TreeShakingResult } from './tree-shaking.js';
import type { CodeUsage } from './usage.js';

const SETUP_PATH = 'setup.ts';

/** The part of a `setup` that the examples use. `isSplit` is false if that part may also hold hidden values. */
export function publicSetup(task: {
  setup: string;
  settings: CompileSettings;
  examples: SnippetSource[];
  hidden: SnippetSource[];
  keeping: Keeping;
}): { setup?: string; isSplit: boolean } {
  const shaker = new TreeShaker([{ path: SETUP_PATH, text: task.setup }], task.settings);
  const tree = shaker.trees.get(SETUP_PATH) as ts.SourceFile;
  const add = (usage: CodeUsage, sources: SnippetSource[]): CodeUsage => {
    usage.partial.add(tree);
    for (const { kind, source } of sources)
      usage.follow(parse({ path: SETUP_PATH, text: kind === 'expression' ? `(${source}\n)` : source }), tree);
    return usage;
  };
  add(shaker.kept, task.examples);
  const hidden = task.hidden.length > 0 ? add(shaker.newUsage(), task.hidden) : shaker.newUsage();
  const { files, unsplit } = shaker.finish(task.keeping, hidden);
  return { setup: files[0]?.text.trim() || undefined, isSplit: unsplit.length === 0 };
}

/** A view, compiled without the names, imports and data of the generators and tests that share its files. */
export function publicView(task: SourceTask & { name: string; home: string }): ExtractedCode {
  const { files, settings, name, home } = task;
  const support = settings.support.map(({ path }) => path);
  const shaker = new TreeShaker(files, settings, support);
  const tree = shaker.trees.get(home) as ts.SourceFile;
  shaker.kept.useName(tree, name, []).useExport(tree, [name]);
  const shaken = shaker.finish('related', shaker.newUsage());
  return extractFromReference({ files: shaken.files, settings, wanted: [{ name, aliases: [], home }] });
}

interface SuiteEntry {
  file: string;
  describe?: string | string[];
  example: boolean;
}

/** The example suites, each cut down to its examples, and what those use of their helpers and data. */
export function publicSuites(
  task: SourceTask & { solutionFiles: string[]; suites: SuiteEntry[]; keeping: Keeping },
): TreeShakingResult {
  const { files, settings, solutionFiles, suites, keeping } = task;
  const others = [...solutionFiles, ...settings.support.map(({ path }) => path)];
  const own = files.filter(({ path }) => !others.includes(path));
  const shaker = new TreeShaker(own, settings, others);
  const doubtful: Place[] = [];
  for (const { file, describe } of suites.filter(({ example }) => example)) {
    const tree = shaker.trees.get(file);
    if (!tree) continue;
    const block = blockName(describe);
    if (block === undefined) {
      shaker.kept.useFile(tree);
      if (suites.some((other) => other.file === file && !other.example)) doubtful.push({ file });
      continue;
    }
    doubtful.push(...keepBlock(shaker, tree, block).map((statement) => ({ file, line: lineOf(statement) })));
  }

  const hidden = shaker.newUsage();
  for (const tree of shaker.trees.values()) if (!shaker.kept.whole.has(tree)) useHiddenTests(shaker, tree, hidden);
  // In a block that was cut, a comment may be about a hidden test.
  const isWholeBlock = (statement: ts.Statement): boolean =>
    suites.some(
      ({ file, describe, example }) =>
        example &&
        file === statement.getSourceFile().fileName &&
        describedTitle(statement) === (blockName(describe) ?? ''),
    );
  const shaken = shaker.finish(keeping, hidden, isWholeBlock);
  return { ...shaken, unsplit: [...doubtful, ...shaken.unsplit] };
}
