// This file compares how two calls ended, and explains in a beginner's words each way of ending without returning.
import type { Limit, Limits, Observation, Outcome, ThrownError } from '../model/observation.js';
import type { FailureStatus } from '../model/results.js';
import { counted, cutText, showValue } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import { isKind, VALUE_LIMITS } from '../model/value.js';
import type { JudgeSettings, Mismatch } from './case-run.js';
import { differenceOf } from './compare-values.js';
import { textHint } from './hints.js';
import { showLinedUp } from './line-up.js';
import { withArticle } from './value-facts.js';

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

function limitWordings(limits: Limits): Record<Limit, MessageAndHint> {
  return {
    steps: {
      message: `Your code was stopped after ${counted(limits.steps, 'step')}, because it had still not finished.`,
      hint: 'Look for a loop whose condition never becomes false. If there is none, the code needs a faster method.',
    },
    cpu: {
      message: 'Your code was stopped because it ran for too long.',
      hint: 'One built-in operation may be doing a huge amount of work, such as a regular expression with nested repeats like (a+)+.',
    },
    memory: {
      message: `Your code was stopped because it used more than ${limits.memoryMb} MB of memory.`,
      hint: 'Look for an array or a string that grows without end, or that is made far too large.',
    },
    stack: {
      message: 'Your code was stopped because too many calls were waiting inside one another (a stack overflow).',
      hint: 'A function that calls itself needs a case in which it stops, and every call must get closer to that case.',
    },
    output: {
      message: `Your code was stopped because it printed more than ${limits.outputKb} KB.`,
      hint: 'Look for a loop that prints and never ends.',
    },
    size: {
      message: 'The result is too large to be compared.',
      hint: `A result may hold ${counted(VALUE_LIMITS.items, 'item')} and ${counted(VALUE_LIMITS.characters, 'character')}, and be nested ${counted(VALUE_LIMITS.depth, 'level')} deep.`,
    },
    waiting: {
      message: 'Your code waits for a promise that never settles.',
      hint: 'Check that every path inside new Promise(…) calls resolve or reject.',
    },
  };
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
      return { status: 'limit-exceeded', ...limitWordings(limits)[got.limit], place: got.place };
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

export const FINISHES = 'finishes normally';

/** Says whether an error is a crash and not a deliberate `throw`. A crash never matches the reference's error. */
export function isUnintendedError({ origin, name }: ThrownError): boolean {
  return origin === 'sandbox' || (origin === 'engine' && (name === 'TypeError' || name === 'ReferenceError'));
}

/** Shows the reference's outcome, without the details of an error that are not compared. */
export function showExpected(expected: Outcome, { errorType, errorMessage }: Comparison): string {
  if (expected.kind === 'returned' && isKind(expected.value, 'undefined')) return FINISHES;
  if (expected.kind !== 'threw') return showOutcome(expected);
  const { name, message } = expected.error;
  if (errorType) return `throws ${errorMessage ? showError(expected.error) : withArticle(name)}`;
  return errorMessage ? `throws an error: ${cutText(message, 600)}` : 'throws an error';
}

/** Compares how two calls ended, but not what they returned. */
export function compareEndings(settings: JudgeSettings, expected: Outcome, got: Outcome): Mismatch | undefined {
  const mismatch = endingMismatch(settings, expected, got);
  if (!mismatch) return undefined;
  return { aspect: 'error', expected: showExpected(expected, settings.comparison), got: showOutcome(got), ...mismatch };
}

type EndingMismatch = Pick<Mismatch, 'status' | 'message' | 'hint' | 'place'>;

function endingMismatch(settings: JudgeSettings, expected: Outcome, got: Outcome): EndingMismatch | undefined {
  const { view } = settings.comparison;
  if (view && expected.kind === 'returned' && got.kind === 'threw' && isFromOutside(got.error)) {
    const message = `Your result is not of the expected form: the question's function \`${view}\` could not use it.`;
    return { status: 'wrong', message, hint: 'Check what the question asks you to return.' };
  }
  if (expected.kind === 'threw' && got.kind === 'threw') {
    if (!isUnintendedError(got.error)) return errorMismatch(settings.comparison, expected.error, got.error);
    const hint = 'An error is expected here, but it must come from a throw of your own. Check the input first.';
    return { ...badEnding(got, settings), ...(got.error.origin === 'engine' && { hint }) };
  }
  if (expected.kind === 'exited' && (got.kind === 'exited' || got.kind === 'returned')) {
    if (got.kind === 'exited' && got.code === expected.code) return undefined;
    return { status: 'wrong', message: `Your code should end the program with exit code ${expected.code} here.` };
  }
  if (got.kind !== 'returned') return badEnding(got, settings);
  if (expected.kind === 'returned') return undefined;
  return {
    status: 'wrong',
    message: 'Your code should throw an error here, but it did not.',
    hint: isKind(got.value, 'error') ? 'It returned the error. Write throw instead of return.' : undefined,
  };
}

/** Says whether the question's own code threw the error. An error from the submission's code has a place. */
function isFromOutside({ place, origin, name, ancestors }: ThrownError): boolean {
  return !place && origin !== 'sandbox' && [name, ...ancestors].includes('Error');
}

function errorMismatch(comparison: Comparison, expected: ThrownError, got: ThrownError): EndingMismatch | undefined {
  if (comparison.errorType && got.name !== expected.name && !got.ancestors.includes(expected.name)) {
    const message = `Your code should throw ${withArticle(expected.name)}, but it threw ${withArticle(cutText(got.name, 100))}.`;
    return { status: 'wrong', message, place: got.place };
  }
  if (comparison.errorMessage && got.message !== expected.message) {
    const message = 'Your code threw an error, as it should, but not with the expected message.';
    return { status: 'wrong', message, hint: textHint(expected.message, got.message), place: got.place };
  }
  return undefined;
}

export const SUITE_PASSES = 'the test passes';

/** A test of a suite makes its own comparisons, so it passes if it returns. */
export function compareSuite(settings: JudgeSettings, got: Outcome): Mismatch | undefined {
  if (got.kind === 'returned') return undefined;
  const error = got.kind === 'threw' && got.error.origin === 'code' ? got.error : undefined;
  if (!error || !(error.compared || [error.name, ...error.ancestors].includes('AssertionError')))
    return { aspect: 'error', expected: SUITE_PASSES, got: showOutcome(got), ...badEnding(got, settings) };

  const message = cutText(error.message, 1_000) || 'An assertion of this test failed.';
  const found = { status: 'wrong', aspect: 'returned', message, place: error.place } as const;
  if (!error.compared) return { ...found, expected: SUITE_PASSES, got: 'an assertion fails' };
  // A matcher need not ask for equality, so the two values may well be equal.
  const difference = differenceOf(error.compared.expected, error.compared.got);
  if (!difference)
    return { ...found, expected: showValue(error.compared.expected), got: showValue(error.compared.got) };
  return { ...found, ...showLinedUp(difference, {}) };
}
