// This file checks the reference's own observations, and learns from them how cases should be compared.
import type { Moment, Observation, ObservedCase, Outcome } from '../model/observation.js';
import { describePlace } from '../model/problem.js';
import { showValue } from '../model/show.js';
import type { CompareSpec, Comparison, FixedTest, TestedQuestion } from '../model/spec.js';
import { isKind, taggedWithin, type Value } from '../model/value.js';
import { argumentRules } from './compare-call.js';
import { printedAt } from './compare-class.js';
import { differenceOf } from './compare-values.js';
import { describeDifference, showBoth } from './difference.js';
import { outcomesOf, showError, showOutcome } from './endings.js';
import { matchesPattern, printedBySolution, printedByTest, transcriptOf, transcriptsAgree } from './output.js';
import { firstDifferingOffset, hasUnroundedNumber, sentences } from './text.js';
import { hasPrivateState, type ValueRules } from './value-facts.js';

/** Decides from the reference's behaviour what the question leaves open. */
export function settleComparison(spec: CompareSpec, seen: ObservedCase[]): Comparison {
  const texts = seen.flatMap(({ expected }) => [expected.printed, ...Object.values(expected.written ?? {})]);
  return {
    ...spec,
    prints: spec.prints ?? seen.some(subjectPrints),
    args: spec.args ?? seen.some(changesArguments),
    checksPromises: forbidsPromises(seen) || undefined,
    printsUnrounded: texts.some((text) => hasUnroundedNumber(text ?? '')) || undefined,
  };
}

/**
 * Returns false if the code reads input, which Node's own modules do with promises. It is also false if a function or
 * method returns a promise for only some inputs, since its callers must then await it.
 */
function forbidsPromises(seen: ObservedCase[]): boolean {
  if (seen.some(({ input }) => input.stdin !== undefined)) return false;
  const results = seen.flatMap(({ input: { call }, expected }): [name: string, result: Moment | Observation][] => {
    if (call.kind !== 'class') return call.kind === 'function' ? [['', expected]] : [];
    return call.actions.flatMap((action, index) => {
      const moment = expected.moments?.[index + 1];
      return action.kind === 'call' && moment ? [[action.method, moment]] : [];
    });
  });
  const promising = new Set(results.flatMap(([name, { isPromise }]) => (isPromise ? name : [])));
  return results.every(([name, { isPromise }]) => isPromise || !promising.has(name));
}

function subjectPrints({ input: { call }, expected }: ObservedCase): boolean {
  if (call.kind === 'program' || call.kind === 'suite') return call.kind === 'program';
  return (call.kind === 'code' ? printedBySolution(expected) : expected.printed) !== '';
}

function changesArguments({ expected }: ObservedCase): boolean {
  return [expected, ...(expected.moments ?? [])].some(({ argsAfter }) => argsAfter !== undefined);
}

/** Explains why an observation of the reference cannot be an expected result. Returns undefined if it can. */
export function brokenReference(expected: Observation): string | undefined {
  return outcomesOf(expected).map(referenceProblem).find(Boolean);
}

function referenceProblem(outcome: Outcome): string | undefined {
  const place = outcome.kind === 'threw' ? outcome.error.place : 'place' in outcome ? outcome.place : undefined;
  const at = place ? ` at ${describePlace(place)}` : '';
  switch (outcome.kind) {
    case 'threw':
      if (outcome.error.origin === 'code') return undefined;
      return `The reference crashed${at} (${showError(outcome.error)}). Mend it or the input; if an error is meant, throw one.`;
    case 'stopped':
      return `The reference passed a limit${at} (${showOutcome(outcome)}). Mend it, use a smaller input, or raise "limits".`;
    case 'out-of-input':
      return `The reference asked for more input than the test has${at}. Add lines to "stdin".`;
    case 'missing':
      return `The reference has no \`${outcome.name}\`. Check the spelling in the question and in the reference.`;
    default:
      return undefined;
  }
}

/** Lists where the reference disagrees with a test's pins. A pin with an unevaluated `$ts` is skipped. */
export function pinProblems({ call, pins }: FixedTest, expected: Observation, comparison: Comparison): string[] {
  // In a class's case the pins are about the last call.
  const last = expected.moments?.at(-1) ?? expected;
  const action = call.kind === 'class' ? (call.actions.at(-1) ?? call) : call;
  const argsAfter = last.argsAfter ?? ('args' in action ? action.args : []);
  return [
    pins.returns !== undefined && returnsProblem(pins.returns, last.outcome, comparison),
    pins.prints !== undefined && printsProblem(pins.prints, expected, comparison),
    pins.argsAfter && valueProblem('argsAfter', 'leaves', pins.argsAfter, argsAfter, argumentRules(comparison)),
  ].flatMap((problem) => (problem ? `${problem} Correct the pin or the reference.` : []));
}

function returnsProblem(pin: Value, outcome: Outcome, rules: ValueRules): string | undefined {
  if (outcome.kind === 'returned') return valueProblem('returns', 'returns', pin, outcome.value, rules);
  return `"returns" says ${showValue(pin)}, but the reference does not return (${showOutcome(outcome)}).`;
}

function valueProblem(field: string, verb: string, pin: Value, actual: Value, rules: ValueRules): string | undefined {
  if (taggedWithin([pin, actual]).some(({ kind }) => kind === 'expression')) return undefined;
  const difference = differenceOf(pin, actual, rules);
  if (!difference) return undefined;
  const { expected, got } = showBoth(difference);
  const where = difference.inner && describeDifference(difference);
  return sentences(`"${field}" says ${expected}, but the reference ${verb} ${got}.`, where);
}

function printsProblem(pin: string, expected: Observation, comparison: Comparison): string | undefined {
  const { prints } = comparison;
  const pinned = { text: pin, unechoed: pin };
  const transcripts = [
    transcriptOf(expected),
    ...(prints || !expected.printedBySolution ? [] : [printedByTest(expected)]),
  ];
  const mode = prints === 'loose' ? prints : true;
  if (transcripts.some((transcript) => transcriptsAgree(pinned, transcript, mode, comparison))) return undefined;
  const focus = [firstDifferingOffset(pin, expected.printed)];
  return `"prints" says ${showValue(pin, focus)}, but the reference prints ${showValue(expected.printed, focus)}.`;
}

/** Finds results that would let a wrong answer pass, or a right one fail. */
export function reviewResults(
  { compare }: TestedQuestion,
  seen: ObservedCase[],
): { errors: string[]; warnings: string[] } {
  const cases = seen.filter(({ input }) => input.call.kind !== 'suite');
  const outcomes = cases.flatMap(({ expected }) => outcomesOf(expected));
  const results = outcomes.flatMap((outcome) => (outcome.kind === 'returned' ? [outcome.value] : []));
  const parts = compare.view || compare.checker ? [] : taggedWithin(results);
  const advice = 'Set "compare.view" or "compare.checker", or use it in a "code" test.';
  const [errors, warnings]: [string[], string[]] = [[], []];

  if (parts.some(({ kind }) => kind === 'function'))
    errors.push(`The reference's result holds a function, which any function would match. ${advice}`);
  const hidden = parts.find((part) => part.kind === 'opaque' || (part.kind === 'object' && hasPrivateState(part)));
  if (hidden)
    warnings.push(
      `The reference's result ${showValue(hidden, [], 80)} has private state, which is not compared. ${advice}`,
    );
  const returnsValue = results.some((value) => !isKind(value, 'undefined'));
  if (compare.args === undefined && cases.some(changesArguments) && returnsValue)
    warnings.push(
      'The reference changes an argument and also returns a value, so students must make the same change. Set "compare.args" to true if that is meant, or else to false.',
    );
  const { prints } = compare;
  if (typeof prints === 'object' && cases.length > 0 && !cases.some(({ expected }) => printsMatch(prints, expected)))
    errors.push(
      `Nothing that the reference prints matches /${prints.pattern}/${prints.flags}. Correct "compare.prints".`,
    );
  return { errors, warnings };
}

function printsMatch(pattern: { pattern: string; flags: string }, expected: Observation): boolean {
  const own = printedBySolution(expected);
  const moments = (expected.moments ?? []).map((_, index) => printedAt(expected, index));
  return [transcriptOf(expected), { text: own, unechoed: own }, ...moments].some((text) =>
    matchesPattern(pattern, text),
  );
}

export function isUsable(expected: Observation): boolean {
  return brokenReference(expected) === undefined;
}
