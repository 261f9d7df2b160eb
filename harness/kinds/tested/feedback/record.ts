// Runs one failing case again, in a realm that no other case has entered, on code that reports its steps.
import type { TracedCode } from '../../../compile/trace.js';
import { outcomesOf, showOutcome } from '../../../judge/endings.js';
import type { Action, Case } from '../../../model/case.js';
import { exceededLimit, type Limit, type Observation, type Outcome } from '../../../model/observation.js';
import type { FailurePoint } from '../../../model/results.js';
import type { TraceEvent, TraceSite } from '../../../model/trace.js';
import { isKind } from '../../../model/value.js';
import type { SubmissionRun } from '../../plan-runtime.js';
import { ordersFor } from '../judge-cases.js';
import type { StudentAnswer } from '../question-run.js';
import { isSlowLimit } from '../reruns.js';
import type { TestedCode, TestRun } from '../run-tests.js';

export type LocatedEvent = Omit<TraceEvent, 'site'> & { site: TraceSite };

export interface Recording {
  /** In the order in which they happened. There is at least one. */
  events: LocatedEvent[];
  sites: TraceSite[];
  sitesRun: Set<TraceSite>;
  /** Whether the code went on after the last event. */
  isCutShort: boolean;
  /** Whether that is because it would not have ended. */
  isEndless: boolean;
  /** Set where the last event printed the first wrong character: all that was printed, and that character's offset. */
  wrongOutput?: { text: string; offset: number };
}

/** Traced code is many times slower, so a case that took more steps than this is not traced. */
const MOST_STEPS = 1_000_000;

/** Code that passed one of these would only pass it again, so its first steps are all that is recorded. */
const ENDLESS: (Limit | undefined)[] = ['steps', 'stack', 'output'];

const isEndless = (observation: Observation): boolean => ENDLESS.includes(exceededLimit(observation));

/** A submission is compiled for tracing once, and once more for each list of `uses` that replaced its own code. */
const compiled = new WeakMap<SubmissionRun, Map<string, Promise<TracedCode>>>();

function tracedCode({ submission, question, own }: StudentAnswer, { questionRun }: TestedCode): Promise<TracedCode> {
  const { files, runtime } = submission;
  const { settings, starter } = runtime.compiledReference;
  const uses = questionRun === own ? [] : question.need.uses;
  const known = compiled.get(submission) ?? new Map<string, Promise<TracedCode>>();
  const key = JSON.stringify(uses);
  const code = known.get(key) ?? runtime.pools.compiler.run('compileTraced', { files, settings, starter, uses });
  compiled.set(submission, known.set(key, code));
  return code;
}

/** A class's case is cut off where it went wrong, so that the trace ends there. */
function upToFailure(input: Case, { moment, observed }: FailurePoint): Case {
  if (input.call.kind !== 'class' || moment === undefined) return input;
  const reading: Action[] = observed === undefined ? [] : [{ kind: 'get', member: observed }];
  return { ...input, call: { ...input.call, actions: [...input.call.actions.slice(0, moment), ...reading] } };
}

function failingOutcome(got: Observation, { moment, observed }: FailurePoint): Outcome {
  const at = moment === undefined ? undefined : got.moments?.[moment];
  if (!at) return got.outcome;
  return at.observed.find(([member]) => member === observed)?.[1] ?? at.outcome;
}

/** The engine's messages quote code, which tracing has changed. Its errors are therefore known by their name and line. */
function showEnding(outcome: Outcome): string {
  if (outcome.kind !== 'threw' || outcome.error.origin !== 'engine') return showOutcome(outcome);
  return `${outcome.error.name} ${outcome.error.place?.line}`;
}

/** The engine's error that ended the run gets the real run's message. Another loses a message that quotes the tracer. */
function withoutTracerText(event: LocatedEvent, ending: Outcome, isLast: boolean): LocatedEvent {
  const { value } = event;
  if (!event.threw || !isKind(value, 'error')) return event;
  if (isLast && ending.kind === 'threw' && ending.error.origin === 'engine')
    return { ...event, value: { ...value, message: ending.error.message } };
  return value.message.includes('.tracer.') ? { ...event, value: { ...value, message: '…' } } : event;
}

/** A trace is shown only if it is of the same failure. Code can tell that it is traced, as by reading its own text. */
function repeatsFailure(got: Observation, traced: Observation, point: FailurePoint): boolean {
  if (isEndless(got)) return isEndless(traced);
  const ending = point.moment === undefined ? traced.outcome : (outcomesOf(traced).at(-2) ?? traced.outcome);
  const printsAlike = point.printedOffset === undefined || traced.printed === got.printed;
  return printsAlike && showEnding(ending) === showEnding(failingOutcome(got, point));
}

/** The steps that a trace must run through. A suite runs its earlier tests too. */
function stepsUpTo(run: TestRun, { tests }: TestedCode): number {
  const earlier = tests.slice(0, tests.indexOf(run)).filter(({ test }) => test.kind === 'suite');
  return [...(run.test.kind === 'suite' ? earlier : []), run]
    .flatMap(({ decidingCase }) => decidingCase?.caseRun.got ?? [])
    .filter((got) => got !== run.decidingCase?.caseRun.got || !isEndless(got))
    .reduce((sum, { steps }) => sum + steps, 0);
}

function canTrace(run: TestRun, tested: TestedCode): boolean {
  const { test, decidingCase, isLeak } = run;
  if (decidingCase?.verdict.kind !== 'failed' || isLeak) return false;
  // No single run shows wrong odds. A suite's tests share their variables, so all of them must be shown.
  if (decidingCase.verdict.report.aspect === 'odds' || (test.kind === 'suite' && test.display !== 'show')) return false;
  const limits = tested.questionRun.student.skipped().map(({ outcome }) => 'limit' in outcome && outcome.limit);
  const isSlow = [exceededLimit(decidingCase.caseRun.got), ...limits].some((limit) => limit && isSlowLimit(limit));
  return !isSlow && stepsUpTo(run, tested) <= MOST_STEPS;
}

async function record(answer: StudentAnswer, tested: TestedCode, run: TestRun): Promise<Recording | undefined> {
  const { decidingCase } = run;
  if (decidingCase?.verdict.kind !== 'failed') return undefined;
  const { planned, caseRun, verdict } = decidingCase;
  const { point = {}, report } = verdict;
  const twice = report.afterEarlierCall;
  const got = (twice && caseRun.got.second) || caseRun.got;
  const { modules, sites } = await tracedCode(answer, tested);
  const [order] = ordersFor(answer.question, [{ ...planned, input: upToFailure(planned.input, point) }]);
  const request = { stopsEarly: isEndless(got), untilPrinted: point.printedOffset };
  const whole = await tested.questionRun.student.trace(modules, { ...order!, twice }, request);
  const traced = whole.second ?? whole;
  const { trace } = traced;
  if (!trace || !repeatsFailure(got, traced, point)) return undefined;
  const events = trace.events
    .flatMap((event) => (sites[event.site] ? { ...event, site: sites[event.site]! } : []))
    .sort((a, b) => a.index - b.index);
  const last = events.at(-1);
  if (!last) return undefined;
  const offset = point.printedOffset ?? Infinity;
  const lastFinished = events.findLastIndex(({ threw }) => !threw);
  return {
    events: events.map((event, at) => withoutTracerText(event, failingOutcome(got, point), at > lastFinished)),
    sites,
    sitesRun: new Set(trace.sitesRun.flatMap((site) => sites[site] ?? [])),
    isCutShort: last.index < trace.eventCount - 1,
    isEndless: request.stopsEarly,
    wrongOutput: last.printedLength > offset ? { text: got.printed, offset } : undefined,
  };
}

/** Gives undefined where no trace can be made. A trace is an extra, so its failure must not cost a mark. */
export async function recordTrace(
  answer: StudentAnswer,
  tested: TestedCode,
  run: TestRun,
): Promise<Recording | undefined> {
  return canTrace(run, tested) ? record(answer, tested, run).catch(() => undefined) : undefined;
}
