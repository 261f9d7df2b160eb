// A `chance` question is right if its odds are the reference's.
import { judgeOdds, type OddsVerdict, samplesPerInput } from '../judge/odds.js';
import { brokenReference } from '../judge/reference-checks.js';
import type { Tally } from '../model/observation.js';
import type { PlannedCase, TestedPlan } from '../model/plan.js';
import type { Verdict } from '../model/results.js';
import { stepsFor } from './budgets.js';
import { digestOf } from './digest.js';
import { QuestionFault } from './fault.js';
import type { Runner } from './runner.js';
import { type Examination, termsFor } from './trials.js';
import type { Workshop } from './workshop.js';

/** Each sample has a stream of random numbers to itself. The statistics need all of these to be independent. */
const FIRST_STREAM = { shared: 0, student: 1e6, reference: 2e6, closerLook: 1e7 };

/** The samples on shared streams: 500 for the question, and no fewer than this for an input. */
const SHARED_SAMPLES = { question: 500, input: 100 };

interface Streams {
  firstStream: number;
  count: number;
}

/** The reference is sampled once for the class. */
const referenceTallies = new WeakMap<PlannedCase, Map<number, Promise<Tally[]>>>();

function sample(runner: Runner, question: TestedPlan, cases: PlannedCase[], streams: Streams): Promise<Tally[]> {
  return runner.sample(
    cases.map(({ input, expected }) => ({ input, steps: stepsFor(question, expected), ...streams })),
  );
}

function sharedStreams({ chance }: TestedPlan): Streams {
  const count = Math.max(SHARED_SAMPLES.input, Math.ceil(SHARED_SAMPLES.question / (chance?.inputs ?? 1)));
  return { firstStream: FIRST_STREAM.shared, count };
}

function sound(tally: Tally = []): Tally {
  const breakage = tally.map(([observation]) => brokenReference(observation)).find(Boolean);
  if (breakage) throw new QuestionFault(`On some random numbers: ${breakage}`);
  return tally;
}

export async function withFirstSamples(question: TestedPlan, workshop: Workshop): Promise<TestedPlan> {
  const runner = workshop.toolsFor(question).reference?.runner as Runner;
  const tests = question.tests.map(async (test) => {
    const tallies = await sample(runner, question, test.cases, sharedStreams(question));
    return {
      ...test,
      cases: test.cases.map((one, index) => ({ ...one, firstSamples: digestOf(sound(tallies[index])) })),
    };
  });
  return { ...question, tests: await Promise.all(tests) };
}

/** Which cases give the reference's very results on the same random numbers, and so need no statistics. */
export async function drawAlike({ question, student }: Examination, cases: PlannedCase[]): Promise<Set<PlannedCase>> {
  const tallies = await sample(student, question, cases, sharedStreams(question));
  return new Set(cases.filter(({ firstSamples }, index) => digestOf(tallies[index]) === firstSamples));
}

export async function compareOdds(
  { question, student }: Examination,
  reference: Runner,
  planned: PlannedCase,
): Promise<Verdict> {
  const inputs = question.chance?.inputs ?? 1;
  const known = referenceTallies.get(planned) ?? new Map<number, Promise<Tally[]>>();
  referenceTallies.set(planned, known);
  const look = async (offset: number, count: number): Promise<OddsVerdict> => {
    const from = (runner: Runner, first: number): Promise<Tally[]> =>
      sample(runner, question, [planned], { firstStream: offset + first, count });
    if (!known.has(offset)) known.set(offset, from(reference, FIRST_STREAM.reference));
    const [theirs, ours] = await Promise.all([from(student, FIRST_STREAM.student), known.get(offset)]);
    return judgeOdds(termsFor(question, planned.expected), planned.input, sound(ours?.[0]), theirs[0] ?? [], inputs);
  };
  const first = await look(0, samplesPerInput(inputs));
  return first.closerLook === undefined ? first : look(FIRST_STREAM.closerLook, first.closerLook);
}
