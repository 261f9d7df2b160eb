// A class's case is a series of moments: the constructor's call, and then each method call, read or wait.
import type { Action, ClassCall } from '../model/case.js';
import type { Observation, Outcome } from '../model/observation.js';
import { showCall } from '../model/show.js';
import { UNDEFINED } from '../model/value.js';
import type { CaseRun, JudgeSettings, Mismatch } from './case-run.js';
import { compareArguments, compareResults } from './compare-call.js';
import { compareEndings } from './endings.js';
import { compareFiles, compareTranscripts, transcriptOf, type Transcript } from './output.js';

const NOTHING: Outcome = { kind: 'returned', value: UNDEFINED };

/** Returns what was printed during one moment. */
export function printedAt(observation: Observation, index: number): Transcript {
  const lengthAt = (at: number): number => observation.moments?.[at]?.printedLength ?? 0;
  return transcriptOf(observation, [], [lengthAt(index - 1), lengthAt(index)]);
}

/** Compares a class's case moment by moment. The first difference decides, and the shown call ends there. */
export function compareClass(settings: JudgeSettings, call: ClassCall, run: CaseRun): Mismatch | undefined {
  const { input, expected, got } = run;
  const upTo = (index: number, ...more: Action[]): string =>
    showCall(settings.subject, { ...call, actions: [...call.actions.slice(0, index), ...more] });

  for (const [index, wanted] of (expected.moments ?? []).entries()) {
    const given = got.moments?.[index];
    if (!given) {
      // A process that was killed leaves no moments, so it is not known how far it got.
      const reached = got.moments?.length ? index : call.actions.length;
      const ending =
        got.outcome.kind === 'returned' ? undefined : compareEndings(settings, wanted.outcome, got.outcome);
      return {
        ...(ending ?? endedEarly()),
        call: upTo(reached),
        point: { moment: got.moments?.length ? index : undefined },
      };
    }
    const inAction = compareMoment(settings, call, run, index);
    if (inAction) return { ...inAction, call: upTo(index), point: { moment: index } };
    for (const [member, outcome] of wanted.observed) {
      const read = given.observed.find(([name]) => name === member)?.[1] ?? got.outcome;
      const inMember = compareRead(settings, member, outcome, read);
      if (inMember)
        return { ...inMember, call: upTo(index, { kind: 'get', member }), point: { moment: index, observed: member } };
    }
  }
  return (
    compareEndings(settings, expected.outcome, got.outcome) ??
    compareFiles(settings.comparison, input.files, expected, got)
  );
}

function endedEarly(): Mismatch {
  const message = 'Your code ended before all the calls were made.';
  return { status: 'runtime-error', aspect: 'error', expected: 'goes on', got: 'ends', message };
}

function compareMoment(
  settings: JudgeSettings,
  call: ClassCall,
  { expected, got, checks }: CaseRun,
  index: number,
): Mismatch | undefined {
  const { comparison } = settings;
  const action = call.actions[index - 1];
  const args = action ? (action.kind === 'call' ? action.args : []) : call.args;
  const [wanted, given] = [expected, got].map((observation) => {
    const { outcome, ...moment } = observation.moments![index]!;
    const transcript = printedAt(observation, index);
    // What a constructor makes is seen only through the calls that follow.
    const result = index === 0 && outcome.kind === 'returned' ? NOTHING : outcome;
    return { ...moment, outcome: result, transcript, printed: transcript.text };
  });
  if (action?.kind === 'get') return compareRead(settings, action.member, wanted!.outcome, given!.outcome);
  return compareResults(settings, { expected: wanted!, got: given!, check: checks?.moments?.[index] }, () => {
    const printed =
      comparison.prints && compareTranscripts(wanted!.transcript, given!.transcript, comparison.prints, comparison);
    return printed || compareArguments(comparison, args, wanted!, given!);
  });
}

function compareRead(settings: JudgeSettings, member: string, expected: Outcome, got: Outcome): Mismatch | undefined {
  const sides = { expected: { outcome: expected, printed: '' }, got: { outcome: got, printed: '' } };
  const mismatch = compareResults(settings, sides, () => undefined);
  if (mismatch?.aspect !== 'returned') return mismatch;
  const message = `\`${member}\` does not have the expected value after these calls.`;
  return { ...mismatch, message, hint: memberHint(member, mismatch) };
}

/** The hints about returning do not fit a property. */
function memberHint(member: string, { got, hint }: Mismatch): string | undefined {
  if (got.startsWith('[Function')) return `\`${member}\` should be a property or a getter, and not a method.`;
  return got === 'undefined' ? `Give \`${member}\` a value, or if it is a getter, return one.` : hint;
}
