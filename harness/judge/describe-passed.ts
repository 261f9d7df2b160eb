import type { Case, ClassCall } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Aspect } from '../model/results.js';
import { showAction, showArguments, showValue } from '../model/show.js';
import { changedFiles, showFile } from './compare-effects.js';
import { showExpected } from './compare-endings.js';
import { SUITE_PASSES } from './compare-suite.js';
import { showOutcome } from './endings.js';
import { identical } from './identical.js';
import { printedByTest } from './printed.js';
import { showText, trimmed } from './text.js';
import type { Terms, CaseRun } from './case-run.js';
import { isKind } from './value-facts.js';

/** The aspects of a case from the most to the least telling. Each gives nothing where it has nothing to show. */
const VIEWS: [Aspect, (terms: Terms, input: Case, seen: Observation) => string | undefined][] = [
  ['returned', returnedView],
  ['error', (_terms, _input, { outcome }) => (outcome.kind === 'returned' ? undefined : showOutcome(outcome))],
  ['printed', printedView],
  ['arguments', argumentsView],
  ['files', filesView],
];

/** Expected and Got for a case that passed. */
export function describePassed(terms: Terms, trial: CaseRun): { aspect: Aspect; expected: string; got: string } {
  const { input, expected, got } = trial;
  if (input.call.kind === 'suite') return { aspect: 'returned', expected: SUITE_PASSES, got: SUITE_PASSES };
  for (const [aspect, view] of VIEWS) {
    const shown = view(terms, input, expected);
    if (!shown) continue;
    const wanted = aspect === 'error' ? showExpected(expected.outcome, terms.comparison) : shown;
    return { aspect, expected: wanted, got: view(terms, input, got) ?? shown };
  }
  if (input.call.kind === 'program') return { aspect: 'printed', expected: '', got: '' };
  return { aspect: 'returned', expected: showOutcome(expected.outcome), got: showOutcome(got.outcome) };
}

function returnedView(terms: Terms, { call }: Case, seen: Observation): string | undefined {
  if (call.kind === 'class') return showText(momentLines(terms, call, seen).join('\n'));
  const { outcome } = seen;
  return outcome.kind === 'returned' && !isKind(outcome.value, 'undefined') ? showValue(outcome.value) : undefined;
}

/** A line for each call that gave something, and for each observed member as it is at the end. */
function momentLines({ subject }: Terms, call: ClassCall, { moments = [] }: Observation): string[] {
  const results = call.actions.flatMap((action, index) => {
    const outcome = moments[index + 1]?.outcome;
    const isSilent = !outcome || (outcome.kind === 'returned' && isKind(outcome.value, 'undefined'));
    return isSilent ? [] : `${showAction(subject, action)} → ${showOutcome(outcome)}`;
  });
  const members = (moments.at(-1)?.observed ?? []).map(
    ([member, outcome]) => `${showAction(subject, { kind: 'get', member })} → ${showOutcome(outcome)}`,
  );
  return [...results, ...members.filter((line) => line !== results.at(-1))];
}

function printedView({ comparison }: Terms, { call }: Case, seen: Observation): string | undefined {
  if (comparison.prints) return showText(trimmed(seen.printed));
  return call.kind === 'code' ? showText(trimmed(printedByTest(seen).text)) : undefined;
}

function argumentsView({ comparison }: Terms, _input: Case, seen: Observation): string | undefined {
  const changed = seen.argsAfter?.filter((arg, index) => !identical(arg, seen.argsBefore?.[index]));
  return comparison.args && changed ? showArguments(changed) : undefined;
}

function filesView(_terms: Terms, { files }: Case, seen: Observation): string {
  const shown = [...changedFiles(files, seen)].map(([name, text]) =>
    text === null ? showFile(name, text) : `${name}:\n${trimmed(text)}`,
  );
  return showText(shown.join('\n\n'));
}
