// Follows docs/tutorial.md from top to bottom. The words after a block's language say what to do with it:
//   write=PATH   the reader writes this file
//   read=PATH    Seedmark wrote this file
//   run          the reader types these commands; `exit=1` gives their exit code, if it is not 0
//   output       the commands of the block before it print this
// Paths start at the reader's empty folder. In what is compared, a line of "[…]" stands for any lines.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { seedmark } from '../support/command.js';
import { makeFolder, repository, writeTree } from '../support/folders.js';

const blocks = new MarkdownIt()
  .parse(readFileSync(join(repository, 'docs/tutorial.md'), 'utf8'), {})
  .filter(({ type }) => type === 'fence');

function expectShown(actual: string, shown: string) {
  const parts = shown.split('[…]\n').map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const pattern = new RegExp(`^${parts.join('(.*\n)+')}$`);
  if (!pattern.test(actual)) expect(actual).toBe(shown);
}

test('the tutorial shows the real files and the real output', { timeout: 180_000 }, async () => {
  const home = makeFolder();
  let cwd = home;
  let printed = '';

  async function type(line: string, exitCode: number) {
    const [program, ...args] = line.split(' ');
    if (program === 'cd') return void (cwd = join(cwd, args[0]!));
    const env = { NO_COLOR: '1', FORCE_COLOR: undefined, COLUMNS: '120' };
    const { code, stdout, stderr } = await seedmark(args, { cwd, env });
    expect([program, code], stdout + stderr).toEqual(['seedmark', exitCode]);
    // The tutorial shows a machine that has bubblewrap.
    printed += stdout.replace(/^The code ran without bubblewrap.*\n/gm, '');
  }

  // The first block installs Seedmark, which the tests have built already.
  for (const { info, content } of blocks.slice(1)) {
    const [, action, path = ''] = /^\w+ (\w+)(?:=(\S+))?/.exec(info) ?? [];
    expect(['write', 'read', 'run', 'output'], content).toContain(action);
    if (action === 'write') writeTree(home, { [path]: content });
    if (action === 'read') expectShown(readFileSync(join(home, path), 'utf8').replace(/^\uFEFF|\r/g, ''), content);
    if (action === 'output') expectShown(printed, content);
    if (action === 'run') {
      printed = '';
      for (const line of content.trim().split('\n')) await type(line, Number(/exit=(\d)/.exec(info)?.[1] ?? 0));
    }
  }
  expect(blocks.filter(({ info }) => info.endsWith('output')).length).toBeGreaterThan(5);
});
