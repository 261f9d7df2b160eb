// This file explains, in a beginner's words, each way in which a call can end without returning.
import type { Limit, Limits, Observation, Outcome, ThrownError } from '../model/observation.js';
import type { FailureStatus } from '../model/results.js';
import { counted, cutText, showValue } from '../model/show.js';
import { VALUE_LIMITS } from '../model/value.js';
import type { JudgeSettings, Mismatch } from './case-run.js';

type MessageAndHint = Pick<Mismatch, 'message' | 'hint'>;

/** Returns every outcome in an observation: those of its moments in order, and then its own. */
export function outcomesOf({ outcome, moments = [] }: Observation): Outcome[] {
  return [...moments.flatMap((moment) => [moment.outcome, ...moment.observed.map(([, read]) => read)]), outcome];
}

export function showError({ name, message }: ThrownError): string {
  return cutText(message ? `${name}: ${message}` : name, 600);
}

const STOPS: Record<Limit, string> = {
  steps: 'too many steps',
  cpu: 'too much time',
  memory: 'too much memory',
  stack: 'too many nested calls',
  output: 'too much output',
  size: 'a result that is too large',
  waiting: 'waiting for ever',
};

export function showOutcome(outcome: Outcome): string {
  switch (outcome.kind) {
    case 'returned':
      return showValue(outcome.value);
    case 'threw':
      return `throws ${showError(outcome.error)}`;
    case 'exited':
      return `exits with code ${outcome.code}`;
    case 'out-of-input':
      return 'asks for more input than there is';
    case 'stopped':
      return `stopped: ${STOPS[outcome.limit]}`;
    case 'missing':
      return `${cutText(outcome.name, 100)} is missing`;
  }
}

function limitWording(limit: Limit, limits: Limits): MessageAndHint {
  switch (limit) {
    case 'steps':
      return {
        message: `Your code was stopped after ${counted(limits.steps, 'step')}, because it had still not finished.`,
        hint: 'Look for a loop whose condition never becomes false. If there is none, the code needs a faster method.',
      };
    case 'cpu':
      return {
        message: 'Your code was stopped because it ran for too long.',
        hint: 'One built-in operation may be doing a huge amount of work, such as a regular expression with nested repeats like (a+)+.',
      };
    case 'memory':
      return {
        message: `Your code was stopped because it used more than ${limits.memoryMb} MB of memory.`,
        hint: 'Look for an array or a string that grows without end, or that is made far too large.',
      };
    case 'stack':
      return {
        message: 'Your code was stopped because too many calls were waiting inside one another (a stack overflow).',
        hint: 'A function that calls itself needs a case in which it stops, and every call must get closer to that case.',
      };
    case 'output':
      return {
        message: `Your code was stopped because it printed more than ${limits.outputKb} KB.`,
        hint: 'Look for a loop that prints and never ends.',
      };
    case 'size':
      return {
        message: 'The result is too large to be compared.',
        hint: `A result may hold ${counted(VALUE_LIMITS.items, 'item')} and ${counted(VALUE_LIMITS.characters, 'character')}, and be nested ${counted(VALUE_LIMITS.depth, 'level')} deep.`,
      };
    case 'waiting':
      return {
        message: 'Your code waits for a promise that never settles.',
        hint: 'Check that every path inside new Promise(…) calls resolve or reject.',
      };
  }
}

const ENGINE_HINTS: [RegExp, string][] = [
  [
    /^Cannot (read|set) properties of (undefined|null)/,
    'The value before a dot or a [ is undefined or null. An index past the end of an array is a common cause.',
  ],
  [/ is not a function$/, 'Check the spelling of that name, and that the value has the type that you think it has.'],
  [/ is not defined$/, 'Check the spelling of that name, and that it is declared where this line can see it.'],
  [/^Assignment to constant variable/, 'Declare a variable with let instead of const if its value has to change.'],
  [/ before initialization$/, 'Move the declaration above the first line that uses it.'],
];

function errorWording(error: ThrownError): MessageAndHint {
  if (error.origin === 'sandbox') return { message: cutText(error.message, 1_000) };
  if (error.origin === 'code')
    return { message: `Your code threw an error where none was expected. ${showError(error)}` };
  const hint = ENGINE_HINTS.find(([pattern]) => pattern.test(error.message))?.[1];
  return { message: `Your code crashed. ${showError(error)}`, hint };
}

/** Gives the status and the message for a submission that ended in this way when the reference did not. */
export function badEnding(
  got: Exclude<Outcome, { kind: 'returned' }>,
  { limits, subject }: JudgeSettings,
): Pick<Mismatch, 'message' | 'hint' | 'place'> & { status: FailureStatus } {
  switch (got.kind) {
    case 'threw':
      return { status: 'runtime-error', ...errorWording(got.error), place: got.error.place };
    case 'stopped':
      return { status: 'limit-exceeded', ...limitWording(got.limit, limits), place: got.place };
    case 'exited':
      return {
        status: 'runtime-error',
        message: `Your code ended the whole program with exit code ${got.code}.`,
        hint:
          subject?.kind === 'program'
            ? 'Any code but 0 says that a program has failed.'
            : 'Use return, and not process.exit, to leave a function.',
      };
    case 'out-of-input':
      return {
        status: 'runtime-error',
        message: 'Your code asked for more input than this test gives.',
        hint: 'Ask only as often as the question says, and keep an answer in a variable to use it again.',
        place: got.place,
      };
    case 'missing':
      return {
        status: 'missing',
        message: `This test needs \`${cutText(got.name, 100)}\`, which your code does not have.`,
        hint: 'Check its spelling, capital letters included.',
      };
  }
}
