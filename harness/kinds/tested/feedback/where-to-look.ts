// Chooses the functions and members that a failure is most likely to come from. Without a trace, as for a hidden test,
// the choice rests on the question and on the text of the code.
import type { Definition } from '../../../compile/places.js';
import type { ClassCall } from '../../../model/case.js';
import { describePlace, type Place } from '../../../model/problem.js';
import type { CaseReport, FailurePoint, NamedPlace } from '../../../model/results.js';
import { showValue } from '../../../model/show.js';
import type { JudgedCase, StudentAnswer } from '../question-run.js';
import type { LocatedEvent, Recording } from './record.js';

const MOST_PLACES = 3;

const pointOf = ({ verdict }: JudgedCase): FailurePoint => (verdict.kind === 'failed' && verdict.point) || {};

function ownerOf({ site: { file, owner } }: LocatedEvent): NamedPlace[] {
  return owner ? [{ name: owner.name, place: { file, line: owner.firstLine } }] : [];
}

/** The step that threw the error which ended the run. The steps after it only passed the error on. */
function throwingEvent({ events }: Recording): LocatedEvent | undefined {
  return events[events.findLastIndex(({ threw }) => !threw) + 1];
}

/** The calls that were in progress at the last event, innermost first. */
function openCalls({ events }: Recording): LocatedEvent[] {
  let depth = events.at(-1)?.depth ?? 0;
  return events.toReversed().filter((event) => event.site.kind === 'call' && event.depth === depth && depth-- > 0);
}

/** The function that threw, or the one that holds the line on which the code was stopped. */
function stoppedIn(recording: Recording, { place }: CaseReport): NamedPlace[] {
  const event = recording.isEndless
    ? recording.events.findLast(({ site }) => site.file === place?.file && site.line === place.line)
    : throwingEvent(recording);
  return event ? ownerOf(event) : [];
}

/**
 * If the expected line is written in a branch of an `if` that has just been passed, its condition chose wrongly. The
 * functions that the condition called come first.
 */
function wrongBranch({ events }: Recording, expectedLine: string, lineStart: number): NamedPlace[] {
  const choice = events.findLast(
    ({ site, printedLength }) => printedLength >= lineStart && site.branchTexts?.includes(expectedLine),
  );
  if (!choice || expectedLine === '') return [];
  const before = events.slice(0, events.indexOf(choice));
  const start = before.findLastIndex(({ depth, site }) => depth <= choice.depth && site.kind !== 'part');
  const called = before
    .slice(start + 1)
    .filter(({ site, depth }) => site.kind === 'call' && depth === choice.depth + 1);
  return [...called.reverse(), choice].flatMap(ownerOf);
}

/** The function that printed the wrong text comes first, unless that text came to it as an argument. */
function wrongOutputFrom(recording: Recording, expectedLine = ''): NamedPlace[] {
  if (!recording.wrongOutput) return [];
  const { text, offset } = recording.wrongOutput;
  const word = /^\S{1,20}/.exec(text.slice(offset))?.[0];
  const isGiven = ({ variables }: LocatedEvent): boolean =>
    word !== undefined && variables.flat(1).some((value) => showValue(value).replace(/[', ]/g, '').includes(word));
  const calls = openCalls(recording).filter(({ site }) => !site.isCallback);
  return [
    ...wrongBranch(recording, expectedLine, text.lastIndexOf('\n', offset - 1) + 1),
    ...[calls.find((call) => !isGiven(call)) ?? [], calls].flat().flatMap(ownerOf),
  ];
}

/** The member that gave the wrong result, and then what changes the data that it reads. */
function membersOf(
  call: ClassCall,
  point: FailurePoint,
  definitions: Definition[],
  recording?: Recording,
): NamedPlace[] {
  const { moment, observed } = point;
  if (moment === undefined) return [];
  const named = (name: string | undefined): Definition[] => definitions.filter((one) => one.name === name).slice(0, 1);
  const used = call.actions
    .slice(0, moment)
    .map((one) => (one.kind === 'call' ? one.method : one.kind === 'get' ? one.member : undefined));
  const direct = [moment === 0 ? 'constructor' : used.at(-1), observed].flatMap(named);
  const changers = direct
    .flatMap(({ dependsOn = [] }) => dependsOn)
    .sort((a, b) => Number(used.includes(b)) - Number(used.includes(a)));
  // If only time has passed, the last method that set a field should have started or stopped something.
  const setsField = ({ site: { assigned, owner } }: LocatedEvent): boolean =>
    owner !== undefined && owner.name !== 'constructor' && assigned.some((name) => name.startsWith('this.'));
  const lastRun = moment > 0 && used.at(-1) === undefined ? recording?.events.findLast(setsField) : undefined;
  return [...direct, ...(lastRun ? ownerOf(lastRun) : []), ...changers.flatMap(named)];
}

function mentionedIn(text: string | undefined, definitions: Definition[]): Definition[] {
  const words = text?.match(/[\p{L}\d_$]+/gu) ?? [];
  return words.flatMap((word) => definitions.filter(({ name }) => name === word && name !== 'constructor'));
}

/** For a test that is code, the first of these to name something of the student's decides. */
function calledByTest(report: CaseReport, definitions: Definition[], recording?: Recording): NamedPlace[] {
  const { failingLine: source, call } = report;
  const lastCall = recording?.events.findLast(({ site, depth }) => site.kind === 'call' && depth === 1);
  const candidates = [
    mentionedIn(source?.lines.slice(source.line - source.firstLine).join('\n'), definitions),
    lastCall ? ownerOf(lastCall) : [],
    mentionedIn(source?.lines.join('\n'), definitions).reverse(),
    mentionedIn(call, definitions).reverse(),
  ];
  return candidates.find((found) => found.length > 0) ?? [];
}

export function whereToLook(
  { analysis, question }: StudentAnswer,
  judged: JudgedCase,
  report: CaseReport,
  recording?: Recording,
): NamedPlace[] {
  const { call } = judged.planned.input;
  const { definitions = [] } = analysis;
  const point = report.afterEarlierCall ? {} : pointOf(judged);
  const found = [
    ...(recording && report.aspect === 'error' ? stoppedIn(recording, report) : []),
    ...(recording && call.kind === 'program' ? wrongOutputFrom(recording, point.expectedLine) : []),
    ...(call.kind === 'class' ? membersOf(call, point, definitions, recording) : []),
    ...(call.kind === 'code' || call.kind === 'suite' ? calledByTest(report, definitions, recording) : []),
  ];
  // The first definition is the subject's. A question of suites has none, and may be about any of several functions.
  const needsSubject = found.length === 0 || call.kind === 'function';
  const subject =
    needsSubject && (question.subject || question.need.helpers.length === 1) ? definitions.slice(0, 1) : [];
  // The mistake may be in a helper. A program or a class runs too much of its code for that to say anything.
  const helpers = call.kind === 'program' || call.kind === 'class' ? [] : (recording?.events ?? []).flatMap(ownerOf);
  const places = new Map(
    [...found, ...subject, ...helpers.reverse()].map(({ name, place }) => [describePlace(place), { name, place }]),
  );
  return [...places.values()].slice(0, MOST_PLACES);
}

/** The line that threw, or that gave the wrong result, if it is in the first function to look at. Otherwise that function. */
export function lineToBlame(
  judged: JudgedCase,
  { aspect }: CaseReport,
  [first]: NamedPlace[],
  recording?: Recording,
): Place | undefined {
  const last = recording && (throwingEvent(recording) ?? recording.events.at(-1));
  if (!last || !first) return first?.place;
  const { kind, file, line, owner } = last.site;
  const { observed = owner?.name } = pointOf(judged);
  const isResult = kind === 'return' && aspect !== 'arguments' && observed === owner?.name;
  const isCause = last.threw || recording.wrongOutput || isResult;
  return isCause && file === first.place.file && owner?.firstLine === first.place.line ? { file, line } : first.place;
}
