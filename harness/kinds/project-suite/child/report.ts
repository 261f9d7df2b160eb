// Writes reports and progress to the standard output. Each write is synchronous, since the next test may never return.
import { writeSync } from 'node:fs';
import { type Progress, PROGRESS_PREFIX, type RunnerReport, TOKEN_VARIABLE } from '../protocol.js';

// Tests may replace these with mocks.
const write = writeSync;
const { stringify } = JSON;

const LONGEST_ERROR = 10_000;

function writeLine(line: string): void {
  const bytes = Buffer.from(`\n${line}\n`);
  for (let written = 0; written < bytes.length;) {
    try {
      written += write(1, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

export function sendProgress(progress: Progress): void {
  writeLine(PROGRESS_PREFIX + stringify(progress));
}

export type Send = (report: RunnerReport) => void;

export function senderWith(token: string): Send {
  return (report) => writeLine(token + stringify(report));
}

/** For a reporter that the runner loads by its path. It takes the token out of the environment before any test loads. */
export function senderFromEnvironment(): Send {
  const token = process.env[TOKEN_VARIABLE] ?? '';
  delete process.env[TOKEN_VARIABLE];
  return senderWith(token);
}

interface ErrorFields {
  name?: string;
  message?: string;
  stack?: string;
}

/** An error's message, then any `details` such as a diff, and then its stack frames. */
export function errorText(error: unknown, details = ''): string {
  const { name = 'Error', message, stack = '' } = Object(error) as ErrorFields;
  const frames = String(stack).match(/^\s+at .*/gm) ?? [];
  const heading = message === undefined ? String(error) : `${name}: ${message}`;
  // Node puts the file and line of a syntax error above the message.
  const place = /^(\S.*:\d+)\n/.exec(String(stack))?.[1];
  const words = [heading, details].filter(Boolean).join('\n').slice(0, LONGEST_ERROR);
  return [words, ...(place ? [`    at ${place}:1`] : []), ...frames].join('\n');
}
