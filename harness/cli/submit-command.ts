import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { submit, submitText } from '../index.js';
import { InputError } from '../model/problem.js';
import { siteOrigin, TokenError } from '../model/site-address.js';
import { type Cli, EXIT, say, TEXT_OPTION } from './command.js';
import { safeLines } from './grading/words.js';

/** A kit is often a git repository, so the token is kept outside it. */
const tokenFile = (origin: string): string => join(homedir(), '.seedmark', 'tokens', encodeURIComponent(origin));

/** Gives an empty text if the input ends first. */
async function askLine(question: string): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: question });
  lines.prompt();
  for await (const line of lines) {
    lines.close();
    return line.trim();
  }
  return '';
}

async function confirm(costs: string[]): Promise<boolean> {
  say(safeLines(costs));
  return !process.stdin.isTTY || /^y(es)?$/i.test(await askLine('Hand in? (y/n) '));
}

/** A whole link is taken as well as its token. */
const tokenIn = (text: string): string => text.trim().replace(/^.*\//, '');

/** A token that was typed is saved once the site has accepted it, and forgotten when the site refuses it. */
async function withToken<Result>(origin: string, work: (token: string) => Promise<Result>): Promise<Result> {
  if (process.env.SEEDMARK_TOKEN) return work(tokenIn(process.env.SEEDMARK_TOKEN));
  const file = tokenFile(origin);
  const token = tokenIn(existsSync(file) ? readFileSync(file, 'utf8') : await askLine('Paste your personal link: '));
  if (token === '') throw new InputError('Nothing was handed in. Paste your link, or put its token in SEEDMARK_TOKEN.');
  const result = await work(token).catch((error: unknown) => {
    if (error instanceof TokenError) rmSync(file, { force: true });
    throw error;
  });
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, token, { mode: 0o600 });
  return result;
}

export function addSubmitCommand(cli: Cli): void {
  cli.command(
    'submit <path>',
    "Hand your code in to the course's site",
    (command) =>
      command
        .positional('path', { type: 'string', demandOption: true, describe: 'Your file, or the folder that holds it' })
        .options({
          to: { ...TEXT_OPTION, demandOption: true, describe: "The site's address" },
          question: { ...TEXT_OPTION, describe: 'Only the question with this id' },
          assignment: { ...TEXT_OPTION, describe: 'Which assignment, where you have no kit' },
        })
        .example('$0 submit . --to https://marks.example.edu', 'Check every question that is not correct yet'),
    async (options) => {
      const submitted = await withToken(siteOrigin(options.to), (token) => submit({ ...options, token, confirm }));
      if (!submitted) return say('Nothing was handed in.');
      say(submitText(submitted));
      const isLost = [...submitted.checks.values()].some((check) => 'error' in check || check.status === 'not-marked');
      if (isLost) process.exitCode = EXIT.ourFault;
    },
  );
}
