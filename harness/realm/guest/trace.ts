// Records the steps of code that was compiled for a trace. Any other code never calls this.
import type { Outcome } from '../../model/observation.js';
import type { RecordedTrace, TraceEvent, Tracer, TraceRequest } from '../../model/trace.js';
import { UNDEFINED, type Value } from '../../model/value.js';
import { printedLength } from './io.js';
import { endingSoFar, isOffBudget, offBudget, stop } from './meter.js';
import { preview } from './preview.js';
import { append, mapList } from './primordials.js';

/** So many events are kept from the start of a run, and so many from its end. */
const KEPT = { first: 100, last: 400 };
/** Reading values is slow, so after this many events only the end of an outermost call is recorded. */
const MOST_READ = 5_000;
const STEPS_TO_READ = 10_000;

interface Call {
  id: number;
  depth: number;
  caller?: Call;
  /** The statement that has begun and not finished. */
  running?: Step;
}

interface Step {
  site: number;
  call: Call;
  read?: (() => unknown)[];
}

const topLevel: Call = { id: 0, depth: 0 };
let current = topLevel;
/** Set while recording. */
let request: TraceRequest | undefined;
/** The lines that run are noted to the end, even once the steps are no longer recorded. */
let isStarted = false;
let [callCount, eventCount, keptCount] = [0, 0, 0];
/** The first events, and then a ring of the last ones. */
const events: TraceEvent[] = [];
const hasRun: boolean[] = [];
const sitesRun: number[] = [];

/** The sandbox runs a student's getters and constructors for its own purposes too. Those are off the budget. */
const isRecording = (): boolean => request !== undefined && !isOffBudget() && !endingSoFar();

function readSafely(read: () => unknown): [Value] | [] {
  try {
    return [offBudget(STEPS_TO_READ, () => preview(read()))];
  } catch {
    // A variable cannot be read before its declaration has run.
    return [];
  }
}

function noteRun(site: number): void {
  if (hasRun[site] || !isStarted || isOffBudget() || endingSoFar()) return;
  append(sitesRun, site);
  hasRun[site] = true;
}

function record({ site, call, read = [] }: Step, result: unknown, ending?: 'left' | 'threw'): void {
  const index = eventCount++;
  if (request?.stopsEarly && index >= KEPT.first) stop('steps');
  if (index < MOST_READ || (ending && call.depth === 1 && index < 100 * MOST_READ)) {
    const slot = keptCount < KEPT.first ? keptCount : KEPT.first + ((keptCount - KEPT.first) % KEPT.last);
    keptCount++;
    const [value = UNDEFINED] = readSafely(() => result);
    const event = { index, site, call: call.id, depth: call.depth, value, printedLength: printedLength() };
    events[slot] = { ...event, threw: ending === 'threw' || undefined, variables: mapList(read, readSafely) };
  }
  if (printedLength() > (request?.untilPrinted ?? Infinity)) request = undefined;
}

export const tracer: Tracer<Call, Step> = Object.freeze<Tracer<Call, Step>>({
  enter(site, read) {
    noteRun(site);
    if (!isRecording()) return { id: 0, depth: 0 };
    const call = (current = { id: ++callCount, depth: current.depth + 1, caller: current });
    record({ site, call, read }, undefined);
    return call;
  },
  begin(site, call = topLevel, read) {
    const step = { site, call, read };
    noteRun(site);
    if (!isRecording()) return step;
    current = call;
    if (read) call.running = step;
    return step;
  },
  finish(step, value) {
    if (!isRecording()) return value;
    current = step.call;
    if (step.read) current.running = undefined;
    record(step, value);
    return value;
  },
  leave(step, value) {
    if (!isRecording()) return value;
    current = step.call.caller ?? topLevel;
    record(step, value, 'left');
    return value;
  },
  pause(call, value) {
    if (isRecording()) current = call?.caller ?? topLevel;
    return value;
  },
  fail(call, error) {
    if (!isRecording()) return error;
    current = call.caller ?? topLevel;
    if (call.running) record(call.running, error, 'threw');
    return error;
  },
});

/** A realm records one trace. If it is started again, as for a repeated call, the trace goes on. */
export function startTrace(asked: TraceRequest): void {
  request = asked;
  isStarted = true;
}

export function stopTrace(outcome?: Outcome): RecordedTrace {
  // No function is around a top-level statement to report its error.
  if (outcome?.kind === 'threw') tracer.fail(topLevel, outcome.error.message);
  request = undefined;
  isStarted = false;
  return { events: mapList(events, (event) => event), eventCount, sitesRun };
}
