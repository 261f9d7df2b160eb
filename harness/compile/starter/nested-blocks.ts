// Cuts a `describe` down to one of the blocks in it, so that a kit holds none of the others.
import { ts } from 'ts-morph';
import { isWithin } from '../../model/suite.js';
import { declaredNames, freeIdentifiers } from '../free-names.js';
import { blocksIn, DECLARES_TEST, describedTitle, runnerCall, type WrittenBlock } from '../suite-syntax.js';
import type { TreeShaker } from './tree-shaking.js';
import type { CodeUsage } from './usage.js';

/** A statement, with the declarations among `locals` that it needs, directly or not. */
function withLocals(statement: ts.Statement, locals: ts.Statement[]): ts.Statement[] {
  const needed = new Set([statement]);
  for (const one of needed) {
    const names = new Set(freeIdentifiers(one).map(({ text }) => text));
    for (const local of locals) if (declaredNames(local).some((name) => names.has(name))) needed.add(local);
  }
  return [...needed];
}

/** The statements of some blocks, sorted by what they do. */
function contentsOf(blocks: WrittenBlock[], shaker: TreeShaker): Record<'locals' | 'tests' | 'setUp', ts.Statement[]> {
  const statements = blocks.flatMap(({ body }) => body);
  const locals = statements.filter((one) => declaredNames(one).length > 0);
  const actions = statements.filter((one) => !locals.includes(one));
  const tests = actions.filter((one) => withLocals(one, locals).some((part) => shaker.declaresTests(part)));
  return { locals, tests, setUp: actions.filter((one) => !tests.includes(one)) };
}

/** Keeps the block of this name, with the hooks around it. Gives the statements that it kept in doubt. */
export function keepBlock(shaker: TreeShaker, tree: ts.SourceFile, describe: string): ts.Statement[] {
  const blocks = blocksIn(tree);
  const wanted = blocks.filter(({ name }) => name === describe).map(({ statement }) => statement);
  const around = blocks.filter(({ name }) => name !== describe && isWithin(describe, name));
  const { locals, tests, setUp } = contentsOf(around, shaker);
  // A statement whose title is computed may be the wanted block.
  const doubtful = [...(wanted.length > 0 ? [] : [...shaker.testsOf(tree), ...tests])].filter(
    (one) => describedTitle(one) === undefined && !runnerCall(one, DECLARES_TEST),
  );
  for (const one of [...wanted, ...doubtful, ...setUp])
    for (const part of withLocals(one, locals)) shaker.kept.use(part);
  for (const { statement } of around) shaker.kept.use((runnerCall(statement, /./) as ts.CallExpression).expression);
  return doubtful;
}

/** Adds to `hidden` what the tests of a file use that are not kept. */
export function useHiddenTests(shaker: TreeShaker, tree: ts.SourceFile, hidden: CodeUsage): void {
  const { whole, partial } = shaker.kept;
  const cut = blocksIn(tree).filter(({ statement }) => partial.has(statement) && !whole.has(statement));
  const { locals, tests, setUp } = contentsOf(cut, shaker);
  const dropped = (statements: ts.Statement[]): ts.Statement[] => statements.filter((one) => !shaker.kept.touches(one));
  const used = [...dropped([...shaker.testsOf(tree), ...tests]), ...(dropped(tests).length > 0 ? setUp : [])];
  for (const one of used) for (const part of withLocals(one, locals)) hidden.use(part);
}
