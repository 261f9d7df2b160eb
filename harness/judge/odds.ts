// Whether a random subject has the reference's odds. docs/chance.md explains the test.
import type { Case } from '../model/case.js';
import type { Outcome, Tally } from '../model/observation.js';
import type { FailureStatus, Verdict } from '../model/results.js';
import { counted } from '../model/show.js';
import { isAccident, showExpected } from './compare-endings.js';
import { badEnding, outcomesOf, showOutcome } from './endings.js';
import { caseReport } from './judge-case.js';
import { describeOdds } from './odds/describe-odds.js';
import { spreadOf, surestDifference } from './odds/events.js';
import { featuresOf } from './odds/features.js';
import { ENDING, poolSamples } from './odds/sample.js';
import { sentences } from './text.js';
import type { Mismatch, Terms } from './trial.js';

/** The most that code with the right odds risks on one question. */
const FALSE_ALARM_RATE = 0.9e-6;
const SAMPLES_PER_QUESTION = 20_000;
const FEWEST_SAMPLES = 1_000;

/** How often each side runs each of a question's inputs. */
export function samplesPerInput(inputs: number): number {
  return Math.max(FEWEST_SAMPLES, Math.ceil(SAMPLES_PER_QUESTION / Math.max(1, inputs)));
}

/** Compares two independent samples of one input, which is one of the question's `inputs`. */
export function judgeOdds(terms: Terms, input: Case, reference: Tally, student: Tally, inputs: number): Verdict {
  const mismatch = crashIn(terms, reference, student) ?? oddsMismatch(terms, input, reference, student, inputs);
  if (!mismatch) return { kind: 'passed' };
  return { kind: 'failed', status: mismatch.status, report: caseReport(terms, input, mismatch) };
}

type Failure = Mismatch & { status: FailureStatus };
type Abrupt = Exclude<Outcome, { kind: 'returned' }>;

function abruptEndings(tally: Tally): Abrupt[] {
  return tally.flatMap(([observation]) => outcomesOf(observation).filter((outcome) => outcome.kind !== 'returned'));
}

function endingName(outcome: Abrupt): string {
  return outcome.kind === 'threw' && isAccident(outcome.error) ? 'crashed' : outcome.kind;
}

/** The submission's ways of ending that the reference never showed. */
function strangeEndings(reference: Tally, student: Tally): Abrupt[] {
  const known = new Set(abruptEndings(reference).map(endingName));
  return abruptEndings(student).filter((outcome) => !known.has(endingName(outcome)));
}

/** One crash is enough. A deliberate throw or exit is left to the test, since the reference's might just be rare. */
function crashIn(terms: Terms, reference: Tally, student: Tally): Failure | undefined {
  const isDeliberate = (outcome: Abrupt): boolean =>
    outcome.kind === 'exited' || (outcome.kind === 'threw' && outcome.error.origin === 'code');
  const crash = strangeEndings(reference, student).find((outcome) => !isDeliberate(outcome));
  return crash && endedBadly(terms, reference, student, crash);
}

function endedBadly(terms: Terms, reference: Tally, student: Tally, ending: Abrupt): Failure {
  const found = badEnding(ending, terms.limits);
  const isSometimes = student.some(([observation]) => outcomesOf(observation).every(({ kind }) => kind === 'returned'));
  const message = sentences(found.message, isSometimes ? 'This happens only for some of the random draws.' : '');
  const example = reference[0]?.[0].outcome;
  const expected = example ? `${showExpected(example, terms.comparison)}, for example` : '';
  return { ...found, aspect: 'error', expected, got: showOutcome(ending), message };
}

function oddsMismatch(
  terms: Terms,
  input: Case,
  reference: Tally,
  student: Tally,
  inputs: number,
): Failure | undefined {
  const sample = poolSamples(terms.comparison, input, reference, student);
  const features = featuresOf(sample);
  const risk = FALSE_ALARM_RATE / Math.max(1, inputs) / features.length;
  for (const feature of features) {
    const spread = spreadOf(feature, sample.counts);
    const event = surestDifference(spread, risk);
    if (!event) continue;
    const [strange] = feature.name === ENDING ? strangeEndings(reference, student) : [];
    if (strange) return endedBadly(terms, reference, student, strange);
    const { hint, ...odds } = describeOdds(spread, event);
    return { status: 'wrong', aspect: 'odds', ...odds, hint: neverVariesHint(reference, student) ?? hint };
  }
  return undefined;
}

function neverVariesHint(reference: Tally, [only, ...others]: Tally): string | undefined {
  if (!only || others.length > 0 || reference.length === 1) return undefined;
  return `Your code did exactly the same in all ${counted(only[1], 'run')}. Its result should depend on a random draw.`;
}
