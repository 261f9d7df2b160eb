import type { Instructor } from '../../model/instructor.js';
import type { Signature } from '../../model/signature.js';
import type { RandomTest, Subject } from '../../model/spec.js';
import type { Collected } from '../collect.js';
import type { Drawing, DrawnCase, Seen } from '../recipe.js';
import { compareWeights, weightOf } from '../shrink/weight.js';
import { keyOf } from '../values.js';
import { isWithinTask, learnAnswers, mostStepsAfter, type Answers } from './answers.js';
import type { Domain } from './domain.js';
import { speaksOfTies } from './learn/clues.js';
import { learnDomain } from './learn/domain.js';
import { loosen } from './loosen.js';
import { budgetFor, waveRunner, withStepLimit } from './pool.js';
import { withoutKnifeEdges } from './rounding.js';
import { cluesFrom, withExpressionsRead, withoutLongInputs } from './samples.js';
import { learnSecrets, secretTest } from './secrets.js';
import { mostVariedFirst, take } from './select.js';
import { learnTieTest, withoutTies, type TieTest } from './ties.js';
import { broadWave, growPool, type Inquiry } from './waves.js';

const NO_SIGNATURE: Signature = {
  parameters: [],
  methods: [],
  getters: [],
  constants: { numbers: [], groups: [], names: [] },
};
/** In a domain with fewer other inputs than this, the fixed tests' own inputs are drawn too. */
const ENOUGH_OTHERS = 16;

const SMALLEST_BATCH = 40;

export interface Inferred {
  domain: Domain;
  answers: Answers;
  ties?: TieTest;
  secrets: string[];
  found: Collected;
}

/** Learns a domain from the fixed tests and the signature, draws a pool from it, and keeps the most varied cases. */
export async function inferCases(
  drawing: Drawing,
  test: RandomTest,
  subject: Subject,
  key: string,
  given: Instructor,
): Promise<Inferred> {
  const { question, signature = NO_SIGNATURE } = drawing;
  const read = await withExpressionsRead(drawing.fixed, given);
  const fixed = withoutLongInputs(read);
  const clues = { ...cluesFrom(subject, question.prompt, signature), widening: test.widening };
  const strict = learnDomain(
    subject,
    fixed.map(({ input }) => input),
    signature,
    clues,
    test.source.kind === 'schema' ? test.source.args : undefined,
  );
  const [budget, mostSteps] = [budgetFor(test.count), mostStepsAfter(fixed)];
  // The reference may fill a table on its first call. If it were stopped halfway, its later answers could be wrong.
  const stepLimit = question.limits.steps ?? Math.max(mostSteps, ...read.map(({ expected }) => 2 * expected.steps));
  const instructor = withStepLimit(given, stepLimit);
  const runWave = waveRunner(key, test.where, instructor, { budget, mostSteps, stepLimit, fixed });
  const size = Math.min(Math.max(Math.ceil(1.5 * test.count), 120), test.count + 300);
  const inquiry: Inquiry = { runWave, fixed, marks: signature.constants.numbers, size, known: new Set() };

  const first = await runWave({
    ...broadWave('first', strict, inquiry),
    usable: ({ expected }) => drawing.usable(expected),
    persist: test.where !== undefined,
  });
  const answers = { ...learnAnswers(fixed, first.cases, question.prompt), isWidened: test.widening && true };
  const usable = (drawn: DrawnCase): boolean => drawing.usable(drawn.expected) && isWithinTask(answers, drawn);
  const cheap = fixed.filter(({ expected }) => expected.steps <= mostSteps);
  const domain = await loosen(strict, { cases: [...cheap, ...first.cases], runWave, instructor, usable });
  const secrets = learnSecrets(drawing, read, fixed);
  const grown = withoutFixed(await growPool(first, domain, answers, usable, inquiry), fixed);
  const isSecret = secretTest(secrets);
  // The cases of an example go into a kit.
  const pool = test.example ? grown.filter(({ input }) => !isSecret(input)) : grown;

  const hasOneAnswer = subject.kind === 'function' && !question.chance && !question.compare.checker;
  const ties = hasOneAnswer && !speaksOfTies(clues) ? await learnTieTest(cheap, pool, instructor) : undefined;
  const sift = async (batch: DrawnCase[]): Promise<DrawnCase[]> =>
    hasOneAnswer
      ? withoutKnifeEdges(await withoutTies(ties, batch, instructor), signature.constants, instructor)
      : batch;
  const selected = smallestFirst(await select(mostVariedFirst(pool, inquiry.marks), test.count, sift));
  // A domain that inference cannot enter is worth a warning, and must not stop a whole class from being marked.
  const isStuck = selected.length === 0 && test.where === undefined;
  // A report shows a test's first failure, so the cases that may be shown come first.
  const cases = isStuck
    ? examplesOf(drawing)
    : [false, true].flatMap((secret) => selected.filter(({ input }) => isSecret(input) === secret));
  const unusable = [...first.unusable, ...first.cases.filter((drawn) => !usable(drawn))];
  return {
    domain,
    answers,
    ties,
    secrets,
    found: { ...first, cases, unusable, exhausted: !isStuck && (first.exhausted || test.where === undefined) },
  };
}

async function select(
  ranked: Iterator<DrawnCase>,
  count: number,
  sift: (batch: DrawnCase[]) => Promise<DrawnCase[]>,
): Promise<DrawnCase[]> {
  const cases: DrawnCase[] = [];
  while (cases.length < count) {
    const batch = take(ranked, Math.max(count - cases.length, SMALLEST_BATCH));
    if (batch.length === 0) break;
    cases.push(...(await sift(batch)));
  }
  return cases.slice(0, count);
}

function examplesOf({ question, fixed }: Drawing): DrawnCase[] {
  const shown = question.tests.flatMap((test) => (test.kind === 'fixed' && test.example ? keyOf(test.call) : []));
  return fixed.filter(({ input }) => shown.includes(keyOf(input.call))).map((seen) => ({ ...seen, tape: [] }));
}

/** A hidden test must not come back as a random case, which a student may see. */
function withoutFixed(pool: DrawnCase[], fixed: Seen[]): DrawnCase[] {
  const identity = ({ input }: Seen): string => keyOf([input.call, input.stdin ?? '']);
  const taken = new Set(fixed.map(identity));
  const others = pool.filter((drawn) => !taken.has(identity(drawn)));
  return others.length >= ENOUGH_OTHERS ? others : pool;
}

function smallestFirst(cases: DrawnCase[]): DrawnCase[] {
  const weighed = cases.map((drawn) => ({ drawn, weight: weightOf(drawn) }));
  return weighed.sort((a, b) => compareWeights(a.weight, b.weight)).map(({ drawn }) => drawn);
}
