// Drafts a question for each `describe` of a suite, at the depth that the instructor asks for.
import type { ts } from 'ts-morph';
import { blocksIn, declaresTests, type WrittenBlock } from '../../compile/suite-syntax.js';
import { lineOf, parse } from '../../compile/syntax.js';
import { baseName } from '../../model/resolve-import.js';
import type { SourceFile } from '../../model/submission.js';
import type { Draft } from './draft.js';

const MOST_LEVELS_TRIED = 3;

const isSkipped = (statement: ts.Statement): boolean => /^(x|\w+\.(skip|todo)\b)/.test(statement.getText());

/** The statements that declare tests, and are none of the blocks. */
function strayTests(statements: readonly ts.Statement[], blocks: WrittenBlock[]): ts.Statement[] {
  return statements.filter(
    (one) => declaresTests(one) && !isSkipped(one) && !blocks.some(({ statement }) => statement === one),
  );
}

/** The titles that lead to each question's block. A block is split only if every test of it then has a question. */
function splitBlocks(suite: SourceFile, depth: number, notices: string[]): string[][] {
  const tree = parse(suite);
  const blocks = blocksIn(tree);
  const split = (block: WrittenBlock): string[][] => {
    const inner = blocks.filter(({ statement }) => block.body.includes(statement));
    if (inner.length === 0 || block.titles.length >= depth) return [block.titles];
    const [stray] = strayTests(block.body, inner);
    if (!stray) return inner.flatMap(split);
    notices.push(`"${block.name}" stays one question, since ${suite.path}:${lineOf(stray)} is in none of its blocks.`);
    return [block.titles];
  };
  const top = blocks.filter(({ titles }) => titles.length === 1);
  for (const stray of top.length > 0 ? strayTests(tree.statements, top) : []) {
    const advice = 'Put it in a describe whose title is written out, or make each file one question with --split 0.';
    notices.push(`${suite.path}:${lineOf(stray)} is in no question. ${advice}`);
  }
  return [...new Map(top.flatMap(split).map((titles) => [titles.join(' > '), titles])).values()];
}

/** A file that is named `index.test.ts` takes the name of its folder. */
function titleOf(path: string): string {
  return baseName(path.replace(/(\/index)?(\.(test|spec)(-d)?)?\.\w+$/, ''));
}

/** A question's block. Without titles, it is the whole file. */
interface Part {
  suite: string;
  titles: string[];
}

function partsOf(suites: SourceFile[], depth: number, notices: string[]): Part[] {
  return suites.flatMap((suite) => {
    const blocks = depth > 0 ? splitBlocks(suite, depth, notices) : [];
    return (blocks.length > 0 ? blocks : [[]]).map((titles) => ({ suite: suite.path, titles }));
  });
}

/** A part's own title, with as many outer ones as tell it from the others. */
function distinctTitle(part: Part, all: Part[]): string {
  const ending = ({ suite, titles }: Part, count: number): string =>
    [titleOf(suite), ...titles].slice(-count).join(' ');
  let count = 1;
  while (
    count <= part.titles.length &&
    all.some((other) => other !== part && ending(other, count) === ending(part, count))
  )
    count++;
  return ending(part, count);
}

function adviceOnDepth(suites: SourceFile[], depth: number, count: number): string[] {
  for (let deeper = depth + 1; deeper <= depth + MOST_LEVELS_TRIED; deeper++) {
    const finer = partsOf(suites, deeper, []).length;
    if (finer > count) return [`With --split ${deeper}, the nested blocks would make ${finer} questions.`];
  }
  return [];
}

interface Splitting {
  depth: number;
  /** The suites that students see. */
  examples: string[];
  /** A block that is named after one of these takes its prompt. */
  subjects: Draft[];
}

export function suiteDrafts(
  suites: SourceFile[],
  { depth, examples, subjects }: Splitting,
  notices: string[],
): Draft[] {
  const parts = partsOf(suites, depth, notices);
  if (depth > 0) notices.push(...adviceOnDepth(suites, depth, parts.length));
  return parts.map((part) => {
    const { suite, titles } = part;
    const title = distinctTitle(part, parts);
    const namesake = subjects.find((subject) => subject.title === (titles.at(-1) ?? title).replace(/\(\)$/, ''));
    const prompt = namesake?.fields.prompt ?? `Write the code that the tests of "${title}" ask for.`;
    const [outermost] = titles;
    const describe = outermost === undefined ? undefined : { describe: titles.length > 1 ? titles : outermost };
    return {
      title,
      fields: { prompt },
      tests: [{ test: { suite, ...describe, ...(examples.includes(suite) && { example: true }) } }],
    };
  });
}
