import { createInterface } from 'node:readline/promises';
import { plainLine } from '../model/plain-text.js';
import { InputError } from '../model/problem.js';
import { say } from './command.js';

/** Asks at the terminal which of a project's files students are given. */
export async function askWhichAreGiven(files: string[]): Promise<string[]> {
  say(['The suites test these files:', ...files.map((file, index) => `  ${index + 1}  ${plainLine(file)}`)].join('\n'));
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  try {
    terminal.setPrompt('Which are given to students? Type their numbers, or press Enter if students write them all: ');
    terminal.prompt();
    for await (const line of terminal) {
      const picked = (line.match(/[^\s,]+/g) ?? []).map((word) => files[Number(word) - 1] ?? word);
      if (picked.every((file) => files.includes(file))) return picked;
      say(`Type numbers from 1 to ${files.length}, with spaces between them.`);
      terminal.prompt();
    }
    say('');
    throw new InputError('There was no answer, so nothing was written. --starter or --given answers in advance.');
  } finally {
    terminal.close();
  }
}
