// A result with the right contents can still have the wrong form: it comes in a promise, or shares an array or object.
import type { Observation, SharedPart } from '../model/observation.js';
import type { Comparison } from '../model/spec.js';
import type { CaseRun, Mismatch } from './case-run.js';
import { showExpected } from './compare-endings.js';
import { showOutcome } from './endings.js';
import { isKind } from './value-facts.js';

type CallForm = Pick<Observation, 'outcome' | 'isPromise' | 'shared'>;

export function compareForm(comparison: Comparison, expected: CallForm, got: CallForm): Mismatch | undefined {
  return unwantedPromise(comparison, expected, got) ?? unwantedSharing(expected, got);
}

/** Applies `compareForm` to a whole case, including the method calls of a class. */
export function hasWrongForm(comparison: Comparison, { expected, got }: CaseRun): boolean {
  const given = [got, ...(got.moments ?? [])];
  return [expected, ...(expected.moments ?? [])].some((wanted, index) => {
    const result = given[index];
    return result?.outcome.kind === wanted.outcome.kind && compareForm(comparison, wanted, result) !== undefined;
  });
}

function unwantedPromise(comparison: Comparison, expected: CallForm, got: CallForm): Mismatch | undefined {
  const { outcome } = expected;
  // Nobody reads the result of a function that returns nothing, so it may use `await` to do its work.
  const isUnread = outcome.kind === 'returned' && isKind(outcome.value, 'undefined');
  if (!comparison.checksPromises || !got.isPromise || expected.isPromise || isUnread) return undefined;
  return {
    status: 'wrong',
    aspect: 'returned',
    expected: showExpected(outcome, comparison),
    got: got.outcome.kind === 'returned' ? `Promise { ${showOutcome(got.outcome)} }` : 'Promise { <rejected> }',
    message:
      outcome.kind === 'returned'
        ? 'Your code returned a Promise, but the caller needs the value itself.'
        : 'Your code returned a Promise that fails later, but it should throw the error at once.',
    hint: 'A function that is marked async always returns a Promise. Write it without async, await and .then.',
  };
}

function unwantedSharing(expected: CallForm, got: CallForm): Mismatch | undefined {
  const isAllowed = ({ path, with: holder }: SharedPart): boolean =>
    expected.shared?.some((part) => part.path === path && part.with === holder) ?? false;
  const part = got.shared?.find((one) => !isAllowed(one));
  if (!part) return undefined;
  const shown = { expected: showOutcome(expected.outcome), got: showOutcome(got.outcome) };
  return { status: 'wrong', aspect: 'returned', ...shown, ...sharingWords(part) };
}

function sharingWords({ path, with: holder, isArray }: SharedPart): Pick<Mismatch, 'message' | 'hint'> {
  const [noun, copy] = isArray ? ['array', '[...items]'] : ['object', '{ ...item }'];
  const where = `\`result${path.slice(0, 100)}\``;
  if (holder === 'result') {
    return {
      message: `The result holds the very same ${noun} in several places, such as ${where}. A change to one of them would change the others too.`,
      hint: `Make a new ${noun} for each place. For example, fill(…) puts one ${noun} in every place, but Array.from({ length: n }, () => …) makes a new one each time.`,
    };
  }
  return {
    message: `${path ? where : 'The result'} should be a new ${noun}, but it is the very same ${noun} that was passed in. A change to it would change the argument too.`,
    hint: `Make a copy, for example with ${copy}.${path ? ' A copy of the outside does not copy what is inside.' : ''}`,
  };
}
