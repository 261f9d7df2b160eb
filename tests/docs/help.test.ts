import { expect, test } from 'vitest';
import { bin, run } from '../support/command.js';

/** The words of a command's help, sorted, on a terminal of the given width. */
async function helpWords(command: string, columns: number) {
  const terminal = `data:text/javascript,process.stdout.columns=${columns}`;
  const { stdout } = await run(process.execPath, ['--import', terminal, bin, command, '--help']);
  // Where a line is full, yargs puts no space before a type such as "[string]".
  return stdout
    .trim()
    .split(/[\s[]+/)
    .sort();
}

// These two commands have the longest examples.
test.each([
  ['export', ['upload.csv', 'junit.xml']],
  ['post', ['roster.csv', 'commit']],
])('the help of %s breaks its lines only between words', async (command, lastWords) => {
  const [wide, narrow] = await Promise.all([helpWords(command, 120), helpWords(command, 80)]);
  expect(wide).toEqual(expect.arrayContaining(lastWords));
  expect(narrow).toEqual(wide);
});
