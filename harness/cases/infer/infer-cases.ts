import type { Instructor } from '../../model/instructor.js';
import type { ObservedCase } from '../../model/observation.js';
import type { Signature, TypeShape } from '../../model/signature.js';
import type { RandomTest, Subject } from '../../model/spec.js';
import { isKind, taggedWithin, type Value } from '../../model/value.js';
import type { SearchResult } from '../collect.js';
import type { Drawing, DrawnCase } from '../drawn-case.js';
import type { Recipe } from '../recipe.js';
import { compareComplexity, complexityOf } from '../shrink/complexity.js';
import { distinct, keyOf, mapChildren } from '../values.js';
import { isWithinTask, learnAllowedResults, mostStepsAfter } from './allowed-results.js';
import { speaksOfTies, wordsOf, type InputClues } from './learn/clues.js';
import { learnDomain } from './learn/domain.js';
import { readRanges } from './learn/stated-ranges.js';
import { loosen } from './loosen.js';
import { learnSecrets, secretDetector } from './secrets.js';
import { mostVariedFirst, take } from './select.js';
import { learnSymmetry, withoutRoundingSensitive, withoutTies } from './unfair-cases.js';
import { broadWave, budgetFor, growPool, waveRunner, withStepLimit, type WaveContext } from './waves.js';

const NO_SIGNATURE: Signature = {
  parameters: [],
  methods: [],
  getters: [],
  constants: { numbers: [], groups: [], names: [] },
};
/** The fixed tests' own inputs are drawn too if the domain has fewer other inputs than this. */
const ENOUGH_OTHERS = 16;

const SMALLEST_BATCH = 40;

type Inferred = Pick<Extract<Recipe, { kind: 'inferred' }>, 'domain' | 'answers' | 'ties' | 'secrets'>;

/** Learns a domain from the fixed tests and the signature, draws a pool from it, and keeps the most varied cases. */
export async function inferCases(
  drawing: Drawing,
  test: RandomTest,
  subject: Subject,
  key: string,
  given: Instructor,
): Promise<Inferred & { found: SearchResult }> {
  const { question, signature = NO_SIGNATURE } = drawing;
  const read = await withExpressionsRead(drawing.fixed, given);
  const fixed = withoutLongInputs(read);
  const clues = { ...cluesFrom(subject, question.prompt, signature), widening: test.widening };
  const inputs = fixed.map(({ input }) => input);
  const schemas = test.source.kind === 'schema' ? test.source.args : undefined;
  const strict = learnDomain(subject, inputs, signature, clues, schemas);
  const [budget, mostSteps] = [budgetFor(test.count), mostStepsAfter(fixed)];
  // The reference may fill a table on its first call. If it were stopped halfway, its later answers could be wrong.
  const stepLimit = question.limits.steps ?? Math.max(mostSteps, ...read.map(({ expected }) => 2 * expected.steps));
  const instructor = withStepLimit(given, stepLimit);
  const runWave = waveRunner(key, test.where, instructor, { budget, mostSteps, stepLimit, fixed });
  const size = Math.min(Math.max(Math.ceil(1.5 * test.count), 120), test.count + 300);
  const context: WaveContext = { runWave, fixed, constants: signature.constants.numbers, size, known: new Set() };

  const first = await runWave({
    ...broadWave('first', strict, context),
    usable: ({ expected }) => drawing.usable(expected),
    persist: test.where !== undefined,
  });
  const answers = { ...learnAllowedResults(fixed, first.cases, question.prompt), isWidened: test.widening && true };
  const usable = (drawn: DrawnCase): boolean => drawing.usable(drawn.expected) && isWithinTask(answers, drawn);
  const cheap = fixed.filter(({ expected }) => expected.steps <= mostSteps);
  const domain = await loosen(strict, { cases: [...cheap, ...first.cases], runWave, instructor, usable });
  const secrets = learnSecrets(drawing, read, fixed);
  const grown = withoutFixed(await growPool(first, domain, answers, usable, context), fixed);
  const isSecret = secretDetector(secrets);
  // The cases of an example go into a kit.
  const pool = test.example ? grown.filter(({ input }) => !isSecret(input)) : grown;

  const hasOneAnswer = subject.kind === 'function' && !question.chance && !question.compare.checker;
  const ties = hasOneAnswer && !speaksOfTies(clues) ? await learnSymmetry(cheap, pool, instructor) : undefined;
  const keepFair = async (batch: DrawnCase[]): Promise<DrawnCase[]> =>
    hasOneAnswer
      ? withoutRoundingSensitive(await withoutTies(ties, batch, instructor), signature.constants, instructor)
      : batch;
  const selected = smallestFirst(await select(mostVariedFirst(pool, context.constants), test.count, keepFair));
  // If inference finds no input, the examples are used with a warning, so that the class can still be marked.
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
  keepFair: (batch: DrawnCase[]) => Promise<DrawnCase[]>,
): Promise<DrawnCase[]> {
  const cases: DrawnCase[] = [];
  while (cases.length < count) {
    const batch = take(ranked, Math.max(count - cases.length, SMALLEST_BATCH));
    if (batch.length === 0) break;
    cases.push(...(await keepFair(batch)));
  }
  return cases.slice(0, count);
}

function examplesOf({ question, fixed }: Drawing): DrawnCase[] {
  const shown = question.tests.flatMap((test) => (test.kind === 'fixed' && test.example ? keyOf(test.call) : []));
  return fixed.filter(({ input }) => shown.includes(keyOf(input.call))).map((seen) => ({ ...seen, tape: [] }));
}

/** A hidden test must not come back as a random case, which a student may see. */
function withoutFixed(pool: DrawnCase[], fixed: ObservedCase[]): DrawnCase[] {
  const identity = ({ input }: ObservedCase): string => keyOf([input.call, input.stdin ?? '']);
  const taken = new Set(fixed.map(identity));
  const others = pool.filter((drawn) => !taken.has(identity(drawn)));
  return others.length >= ENOUGH_OTHERS ? others : pool;
}

function smallestFirst(cases: DrawnCase[]): DrawnCase[] {
  const measured = cases.map((drawn) => ({ drawn, complexity: complexityOf(drawn) }));
  return measured.sort((a, b) => compareComplexity(a.complexity, b.complexity)).map(({ drawn }) => drawn);
}

const LONGEST_SAMPLE = 20_000;

/** A `$ts` expression that builds plain data, such as a Map, is as good a sample as that data. */
async function withExpressionsRead(fixed: ObservedCase[], instructor: Instructor): Promise<ObservedCase[]> {
  const tagged = fixed.flatMap(({ input: { call } }) => (call.kind === 'function' ? taggedWithin(call.args) : []));
  const codes = distinct(tagged.flatMap((value) => (value.kind === 'expression' ? value.code : [])));
  // The member of an enum may have another value in a student's file.
  const readable = codes.filter((code) => !/^\s*\w+\.\w+\s*$/.test(code));
  if (readable.length === 0) return fixed;
  const observed = await instructor.observe(
    readable.map((code) => ({ call: { kind: 'code', code: `(${code})` }, seed: 0 })),
  );
  const read = (value: Value): Value => {
    if (!isKind(value, 'expression')) return mapChildren(value, read);
    const outcome = observed[readable.indexOf(value.code)]?.outcome;
    return outcome?.kind === 'returned' && isPlainData(outcome.value) ? outcome.value : value;
  };
  return fixed.map(({ input, expected }) => {
    const call = input.call.kind === 'function' ? { ...input.call, args: input.call.args.map(read) } : input.call;
    return { input: { ...input, call }, expected };
  });
}

/** Very long inputs test speed, so they are dropped. If all the inputs are very long, the shortest is kept. */
function withoutLongInputs(fixed: ObservedCase[]): ObservedCase[] {
  const lengths = fixed.map(({ input }) => keyOf(input).length);
  const limit = Math.max(LONGEST_SAMPLE, Math.min(...lengths));
  return fixed.filter((_, at) => lengths[at]! <= limit);
}

function isPlainData(value: Value): boolean {
  const plain = ['undefined', 'number', 'bigint', 'map', 'set'];
  return taggedWithin(value).every((part) => plain.includes(part.kind) || (part.kind === 'object' && !part.className));
}

function cluesFrom(subject: Subject, prompt: string, signature: Signature): InputClues {
  const { constants, parameters, methods } = signature;
  const name = subject.kind === 'program' ? '' : subject.name;
  const names = [...parameters, ...methods.flatMap((method) => method.parameters)].flatMap(namesWithin);
  return {
    constants,
    task: wordsOf(`${name} ${prompt}`),
    name: '',
    siblings: [],
    depth: 0,
    isRecursive: constants.names.includes(`${name}()`),
    ranges: readRanges(prompt, names, constants.numbers),
  };
}

/** Returns the name of a parameter or field, and the names of the fields inside it. */
function namesWithin({ name, type }: { name: string; type: TypeShape }): string[] {
  const inner = type.kind === 'array' ? type.items : type;
  return [name, ...(inner.kind === 'object' ? inner.fields.flatMap(namesWithin) : [])];
}
