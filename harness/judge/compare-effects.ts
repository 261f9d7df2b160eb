// This file compares the side effects of a call: the changes to its arguments and to files.
import { codeUnitOrder } from '../model/code-unit-order.js';
import type { Observation } from '../model/observation.js';
import { cutText, showValue } from '../model/show.js';
import type { Comparison } from '../model/spec.js';
import { UNDEFINED, type Value } from '../model/value.js';
import type { Mismatch } from './case-run.js';
import { differenceOf, valuesAgree } from './compare-values.js';
import { describeDifference, showBoth } from './difference.js';
import { textHint, valueHint } from './hints.js';
import {
  describeLines,
  firstDifferingOffset,
  sentences,
  showText,
  trimmed,
  withNumbersOf,
  type NumberRules,
} from './text.js';
import { typeOf, type ValueRules } from './value-facts.js';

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
    const found = { status: 'wrong', aspect: 'arguments', ...showBoth(difference) } as const;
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
  return `Change the ${noun} itself. A change to a copy, or a new value given to the parameter, is not seen outside the function.`;
}

/** Returns the new text of each file that a case changed. A file written with its old text has not changed. */
export function changedFiles(
  given: Record<string, string> = {},
  { written = {} }: Observation,
): Map<string, string | null> {
  const before = new Map(Object.entries(given));
  const changed = Object.entries(written).filter(([name, text]) => text !== (before.get(name) ?? null));
  return new Map(changed.sort(([a], [b]) => codeUnitOrder(a, b)));
}

export function showFile(name: string, text: string | null, focus = 0): string {
  return text === null ? `there is no file ${cutText(name, 100)}` : showText(text, focus);
}

/** Files are compared as printed text is: blanks at the end of a line or of the file do not matter. */
export function compareFiles(
  numbers: NumberRules,
  given: Record<string, string> | undefined,
  expected: Observation,
  got: Observation,
): Mismatch | undefined {
  if (!expected.written && !got.written) return undefined;
  const before = new Map(Object.entries(given ?? {}));
  const changes = [changedFiles(given, expected), changedFiles(given, got)];
  for (const name of new Set(changes.flatMap((changed) => [...changed.keys()]))) {
    const [wanted = null, found = null] = changes.map((changed) => {
      const text = changed.has(name) ? changed.get(name) : before.get(name);
      return text && trimmed(text);
    });
    const nearest = wanted && withNumbersOf(found ?? '', wanted, numbers);
    if (nearest === found) continue;
    const focus = firstDifferingOffset(nearest ?? '', found ?? '');
    const shown = { expected: showFile(name, wanted, focus), got: showFile(name, found, focus) };
    return { status: 'wrong', aspect: 'files', ...shown, ...fileWording(showValue(name, [], 100), nearest, found) };
  }
  return undefined;
}

function fileWording(name: string, expected: string | null, got: string | null): Pick<Mismatch, 'message' | 'hint'> {
  if (expected === null) return { message: `There should be no file ${name} afterwards.` };
  if (got === null) return { message: `There should be a file ${name} afterwards, but there is none.` };
  const message = sentences(`The file ${name} does not hold the expected text.`, describeLines(expected, got));
  return { message, hint: textHint(expected, got) };
}
