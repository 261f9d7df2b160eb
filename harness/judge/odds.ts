// Whether a random subject has the reference's odds. docs/reference/chance.md explains the test.
import type { Case } from '../model/case.js';
import { codeUnitOrder } from '../model/code-unit-order.js';
import type { Outcome, Tally } from '../model/observation.js';
import type { FailureStatus, Verdict } from '../model/results.js';
import { counted } from '../model/show.js';
import type { JudgeSettings, Mismatch } from './case-run.js';
import { badEnding, FINISHES, isUnintendedError, outcomesOf, showOutcome } from './endings.js';
import { caseReport } from './judge-case.js';
import {
  distributionOf,
  fisherTest,
  mostSignificantEvent,
  type Distribution,
  type FeatureEvent,
} from './odds/events.js';
import { featuresOf } from './odds/features.js';
import { ENDING, poolSamples } from './odds/sample.js';
import { sentences } from './text.js';

/** This bounds the chance that correct code fails a question's first samples, and again its closer looks. */
const RISK_PER_LOOK = 0.45e-6;
/** This bounds the chance that correct code needs a closer look in one question. */
const CLOSER_LOOK_RATE = 0.5;
const SAMPLES_PER_QUESTION = 20_000;
const FEWEST_SAMPLES = 1_000;
const CLOSER_LOOK = { samples: 40_000, characters: 8_000_000 };
const MOST_LINES = 12;

/**
 * `closerLook` is set on a borderline pass. The caller must run that input so many times on each side, with new seeds,
 * and judge only those samples. That verdict is final. Slight biases on short lists are found only this way.
 */
export type OddsVerdict = Verdict & { closerLook?: number };

/** How often each side runs each of a question's inputs. */
export function samplesPerInput(inputs: number): number {
  return Math.max(FEWEST_SAMPLES, Math.ceil(SAMPLES_PER_QUESTION / Math.max(1, inputs)));
}

/** Compares two independent samples of one input, which is one of the question's `inputs`. */
export function judgeOdds(
  settings: JudgeSettings,
  input: Case,
  reference: Tally,
  student: Tally,
  inputs: number,
): OddsVerdict {
  const failed = (failure: OddsFailure): Verdict => ({
    kind: 'failed',
    status: failure.status,
    report: caseReport(settings, input, failure),
  });
  const crash = crashIn(settings, reference, student);
  if (crash) return failed(crash);

  const sample = poolSamples(settings.comparison, input, reference, student);
  const features = featuresOf(sample);
  const shares = Math.max(1, inputs) * features.length;
  let isBorderline = false;
  for (const feature of features) {
    const distribution = distributionOf(feature, sample.counts);
    const best = mostSignificantEvent(distribution);
    if (!best) continue;
    if (best.pValue < RISK_PER_LOOK / shares)
      return failed(otherOdds(settings, reference, student, distribution, best.event));
    isBorderline ||= best.pValue < CLOSER_LOOK_RATE / shares;
  }
  const closerLook = isBorderline && closerLookAt(reference);
  return closerLook ? { kind: 'passed', closerLook } : { kind: 'passed' };
}

/** Returns the number of samples for a closer look, or undefined if the results are too large to take many more. */
function closerLookAt(reference: Tally): number | undefined {
  const runs = reference.reduce((sum, [, count]) => sum + count, 0);
  const affordable = Math.floor((runs * CLOSER_LOOK.characters) / JSON.stringify(reference).length);
  const samples = [CLOSER_LOOK.samples, CLOSER_LOOK.samples / 4].find((size) => size <= affordable);
  return samples !== undefined && samples >= 2 * runs ? samples : undefined;
}

type OddsFailure = Mismatch & { status: FailureStatus };
type Abrupt = Exclude<Outcome, { kind: 'returned' }>;

/** Returns the submission's ways of ending that the reference never showed. */
function unexpectedEndings(reference: Tally, student: Tally): Abrupt[] {
  const abruptEndings = (tally: Tally): Abrupt[] =>
    tally.flatMap(([seen]) => outcomesOf(seen).filter((outcome) => outcome.kind !== 'returned'));
  const endingName = (outcome: Abrupt): string =>
    outcome.kind === 'threw' && isUnintendedError(outcome.error) ? 'crashed' : outcome.kind;
  const known = new Set(abruptEndings(reference).map(endingName));
  return abruptEndings(student).filter((outcome) => !known.has(endingName(outcome)));
}

/** One crash fails the case. A deliberate throw or exit is left to the statistics, as the reference's may be rare. */
function crashIn(settings: JudgeSettings, reference: Tally, student: Tally): OddsFailure | undefined {
  const isDeliberate = (outcome: Abrupt): boolean =>
    outcome.kind === 'exited' || (outcome.kind === 'threw' && outcome.error.origin === 'code');
  const crash = unexpectedEndings(reference, student).find((outcome) => !isDeliberate(outcome));
  return crash && endedBadly(settings, student, crash);
}

function endedBadly(settings: JudgeSettings, student: Tally, ending: Abrupt): OddsFailure {
  const found = badEnding(ending, settings);
  const isSometimes = student.some(([observation]) => outcomesOf(observation).every(({ kind }) => kind === 'returned'));
  const message = sentences(isSometimes ? 'This happens only for some of the random draws.' : '', found.message);
  return { ...found, aspect: 'error', expected: FINISHES, got: showOutcome(ending), message };
}

function otherOdds(
  settings: JudgeSettings,
  reference: Tally,
  student: Tally,
  distribution: Distribution,
  event: FeatureEvent,
): OddsFailure {
  const [unexpected] = distribution.feature.name === ENDING ? unexpectedEndings(reference, student) : [];
  if (unexpected) return endedBadly(settings, student, unexpected);
  const { hint, ...odds } = describeOdds(distribution, mostWrong(distribution, event));
  return { status: 'wrong', aspect: 'odds', ...odds, hint: neverVariesHint(reference, student) ?? hint };
}

function neverVariesHint(reference: Tally, [only, ...others]: Tally): string | undefined {
  if (!only || others.length > 0 || reference.length === 1) return undefined;
  const runs = counted(only[1], 'run');
  if (!only[0].argsAfter && reference.some(([{ argsAfter }]) => argsAfter))
    return `Your code left its argument as it was in all ${runs}. A change to a copy, or a new value given to the parameter, is not seen outside the function.`;
  return `Your code did exactly the same in all ${runs}, but its result should vary.`;
}

function percent(hits: number, runs: number): string {
  if (hits === 0 || hits === runs) return hits === 0 ? '0%' : '100%';
  const share = (100 * hits) / runs;
  return `${share.toFixed(share < 1 || share > 99 ? 2 : 1)}%`;
}

function labelOf({ feature }: Distribution, { kind, measurement, row }: FeatureEvent): string {
  if (feature.label) return feature.name === ENDING ? feature.label(row).replace(/^'|'$/g, '"') : feature.label(row);
  if (kind === 'is') return String(measurement);
  return `${kind} ${Number.isInteger(measurement) ? measurement : Number(measurement.toPrecision(6))}`;
}

/** Where there are few values, a student is told of the one that is most wrong, and not of a range of them. */
function mostWrong({ values, runs }: Distribution, event: FeatureEvent): FeatureEvent {
  if (values.length > MOST_LINES) return event;
  const gap = ({ hits }: FeatureEvent): number => Math.abs(hits[0] / runs[0] - hits[1] / runs[1]);
  // The test gives 0 for every large difference, so the size of the difference breaks ties.
  return values.toSorted((a, b) => fisherTest(a.hits, runs) - fisherTest(b.hits, runs) || gap(b) - gap(a))[0] ?? event;
}

/** The event comes first. The other values follow if there are few, and otherwise "anything else" does. */
function linesOf(distribution: Distribution, event: FeatureEvent): { label: string; hits: FeatureEvent['hits'] }[] {
  const { feature, values, runs } = distribution;
  if (values.length > MOST_LINES) {
    const rest: FeatureEvent['hits'] = [runs[0] - event.hits[0], runs[1] - event.hits[1]];
    return [
      { label: labelOf(distribution, event), hits: event.hits },
      { label: 'anything else', hits: rest },
    ];
  }
  const lines = values.map((value) => ({ ...value, label: labelOf(distribution, value) }));
  const rank = ({ measurement }: FeatureEvent): number => Number(measurement !== event.measurement);
  return lines.sort(
    (a, b) => rank(a) - rank(b) || (feature.label ? codeUnitOrder(a.label, b.label) : a.measurement - b.measurement),
  );
}

/** Shows both sets of odds, and describes the difference in a sentence. */
function describeOdds(
  distribution: Distribution,
  event: FeatureEvent,
): Pick<Mismatch, 'expected' | 'got' | 'message' | 'hint'> {
  const { feature, runs } = distribution;
  const lines = linesOf(distribution, event);
  const table = (side: 0 | 1): string =>
    [`${feature.name} is`, ...lines.map(({ label, hits }) => `${label}: ${percent(hits[side], runs[side])}`)].join(
      '\n',
    );
  const [wanted, given] = [percent(event.hits[0], runs[0]), percent(event.hits[1], runs[1])];
  const observed = `${feature.name} was ${labelOf(distribution, event)} in ${given} of ${counted(runs[1], 'run')}`;
  const target = event.hits[0] === 0 || event.hits[0] === runs[0] ? wanted : `about ${wanted}`;
  const message = `Your code does not have the right odds: ${observed}, and that should be ${target}.`;
  return { expected: table(0), got: table(1), message, hint: hintFor(distribution, event) };
}

/** Gives a hint if only one side reaches an end of a range of whole numbers. */
function hintFor({ feature, values }: Distribution, event: FeatureEvent): string | undefined {
  if (!feature.isResult || !values.every(({ measurement }) => Number.isInteger(measurement))) return undefined;
  const isEnd = [-1, 1].some((way) => values.every((value) => way * (value.measurement - event.measurement) >= 0));
  if (!isEnd || !event.hits.includes(0)) return undefined;
  return 'Check both ends of the range. Math.floor(Math.random() * n) gives 0 to n - 1.';
}
