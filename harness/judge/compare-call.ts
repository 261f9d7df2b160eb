import type { Case } from '../model/case.js';
import type { Observation, SharedPart } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import { isKind, UNDEFINED, type Value } from '../model/value.js';
import type { CaseRun, CheckerResult, JudgeSettings, Mismatch } from './case-run.js';
import { differenceOf, valuesAgree } from './compare-values.js';
import { describeDifference } from './difference.js';
import { compareEndings, FINISHES, showExpected, showOutcome } from './endings.js';
import { nothingReturnedHint, textHolds, valueHint } from './hints.js';
import { showLinedUp } from './line-up.js';
import { compareFiles, comparePrinted } from './output.js';
import { firstDifferingOffset, sentences, showText, trimmed } from './text.js';
import { typeOf, type ValueRules } from './value-facts.js';

/** These fields are observed both for a whole case and for one call of a method. */
type CallObservation = Pick<Observation, 'outcome' | 'printed' | 'argsAfter' | 'isPromise' | 'shared'>;

/** Compares one run of a function, of a `code` test or of a program. */
export function compareCall(
  settings: JudgeSettings,
  { call, files }: Case,
  expected: Observation,
  got: Observation,
  check?: CheckerResult,
): Mismatch | undefined {
  const { comparison } = settings;
  const mismatch = compareResults(
    settings,
    { expected, got, check },
    () =>
      comparePrinted(comparison, call.kind === 'code', expected, got) ??
      compareArguments(comparison, call.kind === 'function' ? call.args : [], expected, got) ??
      compareFiles(comparison, files, expected, got),
  );
  return mismatch?.expected === FINISHES && comparison.prints ? withPrintedText(mismatch, expected, got) : mismatch;
}

/** If code that should print crashes or is stopped, the report adds its text, which shows how far it got. */
function withPrintedText(mismatch: Mismatch, expected: Observation, got: Observation): Mismatch {
  const [wanted, given] = [trimmed(expected.printed), trimmed(got.printed)];
  const focus = firstDifferingOffset(wanted, given);
  const soFar = given && `${showText(given, focus)}\n`;
  return wanted ? { ...mismatch, expected: showText(wanted, focus), got: `${soFar}(${mismatch.got})` } : mismatch;
}

/** Compares the endings, the returned values and the side effects, and picks the most useful mismatch. */
export function compareResults(
  settings: JudgeSettings,
  { expected, got, check }: { expected: CallObservation; got: CallObservation; check?: CheckerResult },
  compareEffects: () => Mismatch | undefined,
): Mismatch | undefined {
  const ending = compareEndings(settings, expected.outcome, got.outcome);
  if (ending) return ending;
  const inForm = compareForm(settings.comparison, expected, got);
  if (expected.outcome.kind !== 'returned' || got.outcome.kind !== 'returned') return compareEffects() ?? inForm;

  const [wanted, given] = [expected.outcome.value, got.outcome.value];
  const returned = compareReturned(settings.comparison, wanted, given, got, check);
  // If a function should return nothing, its side effects matter most, so they are reported first.
  if (returned?.status === 'wrong' && !isKind(wanted, 'undefined')) return returned;
  const effect = compareEffects();
  if (effect?.aspect === 'printed' && returned && textHolds(expected.printed, given) && !textHolds(got.printed, given))
    return { ...effect, hint: 'Your code returned the text instead of printing it. Use console.log.' };
  // Only marking can settle an undecided value, but a promise or a shared array is wrong whatever the value is.
  return effect ?? (returned?.status === 'wrong' ? returned : (inForm ?? returned));
}

function compareReturned(
  comparison: Comparison,
  expected: Value,
  given: Value,
  got: CallObservation,
  check?: CheckerResult,
): Mismatch | undefined {
  if (check?.kind === 'accepted') return undefined;
  const isNothing = isKind(given, 'undefined') && !isKind(expected, 'undefined');
  if (check?.kind === 'refused') {
    const shown = { expected: showValue(expected), got: showValue(given) };
    const hint = isNothing
      ? nothingReturnedHint(expected, got)
      : 'Other answers than the expected one can be right too.';
    return { status: 'wrong', aspect: 'returned', ...shown, message: cutText(check.message, 1_000), hint };
  }
  const difference = differenceOf(expected, given, comparison);
  if (!difference) return undefined;
  const found = { status: 'wrong', aspect: 'returned', ...showLinedUp(difference, comparison) } as const;
  if (check)
    return { ...found, status: 'undecided', message: 'Several answers can be right, so this is decided at marking.' };
  if (isKind(expected, 'undefined') && given !== null)
    return { ...found, message: 'Nothing should be returned here, but your code returned a value.' };
  if (isNothing)
    return {
      ...found,
      message: 'Your code should give a value here, but it gave `undefined`.',
      hint: nothingReturnedHint(expected, got),
    };
  const viewed = comparison.view && `It is shown as the question's function \`${comparison.view}\` sees it.`;
  const message = sentences('The returned value is not as expected.', viewed, describeDifference(difference));
  return { ...found, message, hint: valueHint(difference, comparison) };
}

type CallForm = Pick<Observation, 'outcome' | 'isPromise' | 'shared'>;

/** A result with the right contents can have the wrong form: it comes in a promise, or shares an array or object. */
function compareForm(comparison: Comparison, expected: CallForm, got: CallForm): Mismatch | undefined {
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

type CallEffects = Pick<Observation, 'outcome' | 'argsAfter' | 'argsBefore' | 'returnedArgument'>;

/** `unordered` is about the returned value alone: to reorder an argument is to change it. */
export function argumentRules({ anyValue, tolerance }: Comparison): ValueRules {
  return { anyValue, tolerance };
}

export function compareArguments(
  comparison: Comparison,
  args: Value[],
  expected: CallEffects,
  got: CallEffects,
): Mismatch | undefined {
  if (!comparison.args || (!expected.argsAfter && !got.argsAfter)) return undefined;
  const rules = argumentRules(comparison);
  const before = expected.argsBefore ?? got.argsBefore ?? args;
  for (const [index, original] of before.entries()) {
    const after = (call: CallEffects): Value => (call.argsAfter ? call.argsAfter[index] : original) as Value;
    const difference = differenceOf(after(expected), after(got) === undefined ? UNDEFINED : after(got), rules);
    if (!difference) continue;
    const noun = typeOf(original).replace(/^an? /, '');
    const name = before.length > 1 ? `The ${noun} (argument ${index + 1})` : `The ${noun}`;
    const found = { status: 'wrong', aspect: 'arguments', ...showLinedUp(difference, rules) } as const;
    if (valuesAgree(original, difference.expected, rules)) {
      const hint =
        'Work on a copy if you need to change it. Methods such as sort, reverse, splice and push change the original.';
      return { ...found, message: `${name} should be left as it was, but your code changed it.`, hint };
    }
    if (valuesAgree(original, difference.got, rules)) {
      const message = `${name} should have changed, but it is as it was.`;
      return { ...found, message, hint: unchangedHint(noun, original, got) };
    }
    const message = sentences(`${name} is not as it should be after the call.`, describeDifference(difference));
    return { ...found, message, hint: valueHint(difference, rules) };
  }
  return undefined;
}

function unchangedHint(noun: string, original: Value, { outcome, returnedArgument }: CallEffects): string {
  if (outcome.kind === 'returned' && !returnedArgument && typeOf(outcome.value) === typeOf(original))
    return `Your function returned a new ${noun} instead. Change the ${noun} that it was given, in place.`;
  return `Only a change to the ${noun} itself is seen outside the function. A change to a copy is not, and nor is a new value given to the parameter.`;
}
