import type { Case, ClassCall } from '../model/case.js';
import type { Observation } from '../model/observation.js';
import type { Aspect } from '../model/results.js';
import { showAction, showArguments, showValue } from '../model/show.js';
import type { CaseRun, JudgeSettings } from './case-run.js';
import { changedFiles, showFile } from './compare-effects.js';
import { showExpected, SUITE_PASSES } from './compare-endings.js';
import { showOutcome } from './endings.js';
import { identical } from './identical.js';
import { printedByTest } from './printed.js';
import { showText, trimmed } from './text.js';
import { isKind } from './value-facts.js';

/** A passed case shows the first of these aspects that has anything to show. */
const ASPECTS: [Aspect, (settings: JudgeSettings, input: Case, observation: Observation) => string | undefined][] = [
  ['returned', showReturned],
  ['error', (_settings, _input, { outcome }) => (outcome.kind === 'returned' ? undefined : showOutcome(outcome))],
  ['printed', showPrinted],
  ['arguments', showChangedArguments],
  ['files', showChangedFiles],
];

/** Returns Expected and Got for a case that passed. */
export function describePassed(
  settings: JudgeSettings,
  run: CaseRun,
): { aspect: Aspect; expected: string; got: string } {
  const { input, expected, got } = run;
  if (input.call.kind === 'suite') return { aspect: 'returned', expected: SUITE_PASSES, got: SUITE_PASSES };
  for (const [aspect, view] of ASPECTS) {
    const shown = view(settings, input, expected);
    if (!shown) continue;
    const wanted = aspect === 'error' ? showExpected(expected.outcome, settings.comparison) : shown;
    return { aspect, expected: wanted, got: view(settings, input, got) ?? shown };
  }
  if (input.call.kind === 'program') return { aspect: 'printed', expected: '', got: '' };
  return { aspect: 'returned', expected: showOutcome(expected.outcome), got: showOutcome(got.outcome) };
}

function showReturned(settings: JudgeSettings, { call }: Case, observation: Observation): string | undefined {
  if (call.kind === 'class') return showText(momentLines(settings, call, observation).join('\n'));
  const { outcome } = observation;
  return outcome.kind === 'returned' && !isKind(outcome.value, 'undefined') ? showValue(outcome.value) : undefined;
}

/** Returns a line for each call that returned a value or threw, and for the final value of each observed member. */
function momentLines({ subject }: JudgeSettings, call: ClassCall, { moments = [] }: Observation): string[] {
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

function showPrinted({ comparison }: JudgeSettings, { call }: Case, observation: Observation): string | undefined {
  if (comparison.prints) return showText(trimmed(observation.printed));
  return call.kind === 'code' ? showText(trimmed(printedByTest(observation).text)) : undefined;
}

function showChangedArguments(
  { comparison }: JudgeSettings,
  _input: Case,
  observation: Observation,
): string | undefined {
  const changed = observation.argsAfter?.filter((arg, index) => !identical(arg, observation.argsBefore?.[index]));
  return comparison.args && changed ? showArguments(changed) : undefined;
}

function showChangedFiles(_settings: JudgeSettings, { files }: Case, observation: Observation): string {
  const shown = [...changedFiles(files, observation)].map(([name, text]) =>
    text === null ? showFile(name, text) : `${name}:\n${trimmed(text)}`,
  );
  return showText(shown.join('\n\n'));
}
