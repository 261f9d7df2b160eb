// Turns the events of a traced run into the few steps that a student reads.
import type { Coverage, NamedPlace, Trace, TraceStep } from '../../../model/results.js';
import { cutText, showValue } from '../../../model/show.js';
import type { TraceSite } from '../../../model/trace.js';
import { isKind, type Value } from '../../../model/value.js';
import type { LocatedEvent, Recording } from './record.js';

/** A longer trace keeps this many steps from its start, and this many from its end. */
const SHOWN = { first: 8, last: 22 };
/** Code that never ends repeats itself, so this many of its steps are enough. */
const SHOWN_OF_ENDLESS = 16;
const MOST_PARTS = 5;
const MOST_FUNCTIONS = 4;
const VALUE_ROOM = 100;

interface Step {
  event: LocatedEvent;
  /** The parts of its statement that ran. */
  parts: LocatedEvent[];
  /** Set where the step stands for a whole call: the other steps of that call. */
  folded?: Step[];
  afterGap?: true;
  /** Calls like this one were left out before it. Unlike a gap, that does not keep a call around it from being folded. */
  followsSimilar?: true;
}

const show = (value: Value): string => showValue(value, [], VALUE_ROOM);
const endsCall = ({ site, threw }: LocatedEvent): boolean =>
  threw === true || site.kind === 'return' || site.kind === 'end';

function stepsOf(events: LocatedEvent[]): Step[] {
  const waiting = new Map<number, LocatedEvent[]>();
  const steps: Step[] = [];
  let afterGap: true | undefined;
  for (const [at, event] of events.entries()) {
    if (event.index > (events[at - 1]?.index ?? -1) + 1) afterGap = true;
    const parts = waiting.get(event.call) ?? [];
    waiting.set(event.call, event.site.kind === 'part' ? [...parts, event] : []);
    if (event.site.kind === 'part') continue;
    steps.push({ event, parts: parts.slice(-MOST_PARTS), afterGap });
    afterGap = undefined;
  }
  return steps;
}

/** Puts one step in place of a finished call, unless steps outside that call lie within it, as they do after an await. */
function fold(steps: Step[], call: number): Step[] {
  const start = steps.findIndex(({ event }) => event.call === call && event.site.kind === 'call');
  const end = steps.findIndex(({ event }) => event.call === call && endsCall(event));
  const [first, ...rest] = start < 0 || end < 0 ? [] : steps.slice(start, end + 1);
  if (!first || rest.some(({ event, afterGap }) => afterGap || event.depth < first.event.depth)) return steps;
  return steps.toSpliced(start, 1 + rest.length, {
    ...first,
    folded: rest.flatMap((one) => [...(one.folded ?? []), one]),
  });
}

/** Where one callback runs many times in a row, only its first two calls and its last are kept. */
function withoutLongRuns(steps: Step[]): Step[] {
  const isInner = (at: number): boolean =>
    [-2, -1, 0, 1].every(
      (offset) => steps[at + offset]?.folded && steps[at + offset]?.event.site === steps[at]?.event.site,
    );
  return steps.flatMap((step, at) => (isInner(at) ? [] : isInner(at - 1) ? { ...step, followsSimilar: true } : step));
}

/**
 * Folds calls until the steps are few enough. Calls that began before the last outermost call go first, and then the
 * deepest. The call of the last step stays open, and so do those that an error ended and the last call to look at.
 */
function shorten(all: Step[], [blamed]: NamedPlace[]): Step[] {
  const events = all.map(({ event }) => event);
  const calls = events.filter(({ site }) => site.kind === 'call');
  const start = calls.findLast(({ depth }) => depth === 1)?.index ?? 0;
  const isBlamed = ({ site }: LocatedEvent): boolean => site.owner?.name === blamed?.name && !site.isCallback;
  const outermost = Math.min(...calls.filter(isBlamed).map(({ depth }) => depth));
  const open = [
    calls.findLast((call) => isBlamed(call) && call.depth === outermost),
    ...events.slice(events.findLastIndex(({ threw }) => !threw)).filter(({ threw }) => threw),
    events.at(-1),
  ];
  const isEarlier = ({ index }: LocatedEvent): number => Number(index < start);
  const foldable = calls
    .filter(({ call }) => !open.some((event) => event?.call === call))
    .sort((a, b) => isEarlier(b) - isEarlier(a) || b.depth - a.depth);
  // A callback that is one expression reads best as one step.
  const isExpression = ({ call, site }: LocatedEvent): boolean =>
    site.isCallback === true && !site.code.endsWith('=> …') && events.filter((one) => one.call === call).length === 2;
  let steps = foldable.filter(isExpression).reduce((some, { call }) => fold(some, call), all);
  const most = SHOWN.first + SHOWN.last;
  if (steps.length > most) steps = withoutLongRuns(steps);
  for (const { call } of foldable) if (steps.length > most) steps = fold(steps, call);
  if (steps.length <= most) return steps;
  // Steps from between two gaps explain nothing, so their room goes to the start.
  const last = Math.min(SHOWN.last, steps.length - steps.findLastIndex(({ afterGap }) => afterGap));
  const [resumed, ...rest] = steps.slice(-last);
  return [...steps.slice(0, most - last), { ...resumed!, afterGap: true }, ...rest];
}

function resultOf({ site, value, threw }: LocatedEvent): string[] {
  if (threw)
    return [`throws ${isKind(value, 'error') ? cutText(`${value.name}: ${value.message}`, VALUE_ROOM) : show(value)}`];
  if (site.kind === 'condition') return [`gives ${show(value)}`];
  if (site.kind === 'return') return [`returns ${show(value)}`];
  return site.kind === 'end' ? ['returns nothing'] : [];
}

function variablesOf({ site, variables }: LocatedEvent): [name: string, shown: string][] {
  return site.variables.flatMap<[string, string]>((name, index) => {
    const [value] = variables[index] ?? [];
    return value === undefined || isKind(value, 'function') ? [] : [[name, show(value)]];
  });
}

/** `seen` holds what was last shown of each variable in each call. One is shown again only if it changed or was assigned. */
function notesOn({ event, parts, folded = [] }: Step, seen: Map<string, string>): string[] {
  const values = variablesOf(event).filter(([name, shown]) => {
    const key = `${event.call} ${name}`;
    const isNews = seen.get(key) !== shown || event.site.assigned.includes(name);
    seen.set(key, shown);
    return isNews;
  });
  const fieldsSet = folded.flatMap(({ event: inner }) =>
    variablesOf(inner).filter(([name]) => name.startsWith('this.') && inner.site.assigned.includes(name)),
  );
  const ending = folded.at(-1)?.event ?? event;
  const isPlain = ({ value }: LocatedEvent): boolean => !isKind(value, 'function') && !isKind(value, 'opaque');
  const partNotes = parts.filter(isPlain).map(({ site, value }) => `${site.code} is ${show(value)}`);
  const valueNotes = [...values, ...new Map(fieldsSet)].map(([name, shown]) => `${name} = ${shown}`);
  return [
    ...(event.site.kind === 'statement' ? [...partNotes, ...valueNotes] : [...valueNotes, ...partNotes]),
    ...(ending !== event && ending.site.kind === 'end' ? [] : resultOf(ending)),
  ];
}

type Span = Omit<Coverage, 'ran' | 'notRun'>;

/** Which lines ran, in the functions to look at and then in those that ran last. */
function coverageOf({ events, sites, sitesRun }: Recording, lookAt: NamedPlace[]): Coverage[] {
  const owners = events.toReversed().flatMap(({ site: { file, owner } }) => (owner ? { file, ...owner } : []));
  const spans = [...new Map(owners.map((span) => [`${span.file}:${span.firstLine}`, span])).values()];
  const holds = ({ file, firstLine, lastLine }: Span, where: { file: string; line: number }): boolean =>
    where.file === file && firstLine <= where.line && where.line <= lastLine;
  const rank = ({ name }: Span): number => [...lookAt, { name }].findIndex((one) => one.name === name);
  const linesOf = (some: TraceSite[]): number[] => [...new Set(some.map(({ line }) => line))].sort((a, b) => a - b);
  return spans
    .filter((span) => !spans.some((outer) => outer !== span && holds(outer, { ...span, line: span.firstLine })))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_FUNCTIONS)
    .map((span) => {
      const statements = sites.filter((site) => holds(span, site) && site.kind !== 'part' && site.kind !== 'end');
      const ran = linesOf(statements.filter((site) => sitesRun.has(site)));
      return { ...span, ran, notRun: linesOf(statements).filter((line) => !ran.includes(line)) };
    });
}

export function summarise(recording: Recording, lookAt: NamedPlace[]): Trace {
  const seen = new Map<string, string>();
  const all = stepsOf(recording.events);
  const shown = recording.isEndless ? all.slice(0, SHOWN_OF_ENDLESS) : shorten(all, lookAt);
  const steps = shown.map((step): TraceStep => {
    const { event, followsSimilar, afterGap = followsSimilar } = step;
    const { file, line, code, kind } = event.site;
    const depth = kind === 'call' || kind === 'end' ? Math.max(0, event.depth - 1) : event.depth;
    return { place: { file, line }, depth, code, notes: notesOn(step, seen), afterGap };
  });
  if (recording.wrongOutput) steps.at(-1)?.notes.push('prints the first text that is wrong');
  return { steps, coverage: coverageOf(recording, lookAt), isCutShort: recording.isCutShort || undefined };
}
