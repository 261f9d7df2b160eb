import type { Argv } from 'yargs';

/** The parser, with the options that every command takes. */
export type Cli = Argv<{ course: string }>;

export const TEXT_OPTION = { type: 'string', requiresArg: true } as const;
export const NUMBER_OPTION = { type: 'number', requiresArg: true } as const;
export const TRUST_OPTION = {
  'trust-submissions': { type: 'boolean', describe: "Let a real test runner run students' code without bubblewrap" },
} as const;

export const EXIT = { failedCheck: 1, badInput: 2, ourFault: 3 } as const;

export function say(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export function warn(text: string): void {
  process.stderr.write(text.endsWith('\n') ? text : `${text}\n`);
}
