// What students may see of a question's `setup` and `view`.
import type { ts } from 'ts-morph';
import type { CompileSettings } from '../../model/needs.js';
import type { SourceFile } from '../../model/submission.js';
import { extractFromReference } from '../reference.js';
import type { ExtractedCode } from '../reference-override.js';
import type { SnippetSource } from '../snippet.js';
import { parse } from '../syntax.js';
import { type Keeping, Shaker } from './tree-shaking.js';
import type { Usage } from './usage.js';

const SETUP_PATH = 'setup.ts';

/** The part of a `setup` that the examples use. `isSplit` is false if that part may also hold hidden values. */
export function publicSetup(task: {
  setup: string;
  settings: CompileSettings;
  examples: SnippetSource[];
  hidden: SnippetSource[];
  keeping: Keeping;
}): { setup?: string; isSplit: boolean } {
  const shaker = new Shaker([{ path: SETUP_PATH, text: task.setup }], task.settings);
  const tree = shaker.trees.get(SETUP_PATH) as ts.SourceFile;
  const add = (usage: Usage, sources: SnippetSource[]): Usage => {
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
export function publicView(task: {
  files: SourceFile[];
  settings: CompileSettings;
  name: string;
  home: string;
}): ExtractedCode {
  const { files, settings, name, home } = task;
  const support = settings.support.map(({ path }) => path);
  const shaker = new Shaker(files, settings, support);
  const tree = shaker.trees.get(home) as ts.SourceFile;
  shaker.kept.useName(tree, name, []).useExport(tree, [name]);
  const shaken = shaker.finish('related', shaker.newUsage());
  return extractFromReference({ files: shaken.files, settings, wanted: [{ name, aliases: [], home }] });
}
