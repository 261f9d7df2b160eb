// A question for each top-level `describe` of a suite.
import type { CodeFile } from '../../compile/codebase.js';
import { describedTitle, runnerCall } from '../../compile/suite-titles.js';
import { lineOf } from '../../compile/syntax.js';
import { baseName } from '../../model/resolve-import.js';
import type { Draft } from './draft.js';

/** `subjects` lend their prompts to the blocks that are named after them. */
export function suiteDrafts({ path: suite, tree }: CodeFile, subjects: Draft[], notices: string[]): Draft[] {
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
