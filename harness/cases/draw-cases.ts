import type { DrawSource } from '../model/case.js';
import { createDraw } from '../model/draw.js';
import type { Instructor } from '../model/instructor.js';
import type { Observation } from '../model/observation.js';
import { InputError } from '../model/problem.js';
import type { ArgSchema, RandomTest, TestedQuestion } from '../model/spec.js';
import { collect, type CaseSearch, type SearchResult } from './collect.js';
import { answerKey, DrawError, type CandidateInput, type Drawing, type DrawnCase } from './drawn-case.js';
import { runGenerator } from './generated-test.js';
import { inferCases } from './infer/infer-cases.js';
import type { Recipe } from './recipe.js';
import { drawValue } from './schema/draw-value.js';
import { allFit } from './schema/schema.js';
import { seedAt, sourceAt, testKey } from './seeds.js';
import { times } from './values.js';

const FEW_INPUTS = 16;
const ENOUGH_TO_EXPECT_VARIETY = 5;

export interface DrawnTest {
  recipe: Recipe;
  cases: DrawnCase[];
  warnings: string[];
}

/** Draws the cases of one random test, and runs the reference on each to get its expected result. */
export async function drawCases(drawing: Drawing, instructor: Instructor): Promise<DrawnTest> {
  const test = drawing.question.tests[drawing.entry];
  if (test?.kind !== 'random') throw new Error(`Test ${drawing.entry} of ${drawing.question.id} is not random.`);
  try {
    return await drawTest(drawing, test, instructor);
  } catch (error) {
    throw error instanceof DrawError ? new InputError([{ place: test.place, message: error.message }]) : error;
  }
}

async function drawTest(drawing: Drawing, test: RandomTest, instructor: Instructor): Promise<DrawnTest> {
  const { question } = drawing;
  const key = testKey(drawing, test);
  const { recipe, found } = await search(drawing, test, key, instructor);
  if (found.cases.length === 0) throw new DrawError(nothingDrawn(recipe, found));
  const missing = question.chance || found.seeded ? 0 : test.count - found.cases.length;
  const repeats = await withOtherSeeds(found.cases, missing, key, instructor);
  const cases = [...found.cases, ...repeats.filter(({ expected }) => drawing.usable(expected))];
  const shortfall = tooFew(question, recipe, test.count, { ...found, cases });
  const sameness = question.chance ? undefined : allAlike(cases);
  return { recipe, cases, warnings: [shortfall, sameness].filter((warning) => warning !== undefined) };
}

async function search(
  drawing: Drawing,
  test: RandomTest,
  key: string,
  instructor: Instructor,
): Promise<{ recipe: Recipe; found: SearchResult }> {
  const { source, where, count } = test;
  const { subject } = drawing.question;
  if (!subject) throw new DrawError('A random test needs a subject: add "function", "class" or "program".');
  const common = { subject: subject.kind, ...(where !== undefined && { where }) };
  // For a class, the schemas describe only the constructor's arguments. The method calls are still inferred.
  if (source.kind === 'inferred' || (source.kind === 'schema' && subject.kind === 'class')) {
    const { found, ...inferred } = await inferCases(drawing, test, subject, key, instructor);
    return { recipe: { kind: 'inferred', ...common, ...inferred }, found };
  }
  const recipe = { ...source, ...common };
  const propose: CaseSearch['propose'] = async (indexes) => {
    const sources = indexes.map((index) => sourceAt(key, index));
    if (recipe.kind === 'schema') return sources.map((each) => drawFromSchema(recipe.args, each));
    return (await runGenerator(recipe, sources, instructor)).map((result) => {
      if (result instanceof DrawError) throw result;
      return result;
    });
  };
  const usable = ({ expected }: DrawnCase): boolean => drawing.usable(expected);
  const found = await collect({ count, where, propose, usable, seedAt: (index) => seedAt(key, index) }, instructor);
  return { recipe, found };
}

/** Repeats the inputs with other seeds, if there are too few and the seed changes what the reference does. */
async function withOtherSeeds(
  cases: DrawnCase[],
  count: number,
  key: string,
  instructor: Instructor,
): Promise<DrawnCase[]> {
  if (count === 0) return [];
  const originals = times(count, (at) => cases[at % cases.length]!);
  const inputs = originals.map(({ input }, at) => ({ ...input, seed: seedAt(`again ${key}`, at) }));
  const observed = await instructor.observe(inputs);
  const seedMatters = originals.some(({ expected }, at) => answerKey(expected) !== answerKey(observed[at]!));
  return seedMatters ? originals.map(({ tape }, at) => ({ input: inputs[at]!, expected: observed[at]!, tape })) : [];
}

/** Explains why a search found no case, and what to do about it. */
function nothingDrawn(recipe: Recipe, { draws, refused, unusable }: SearchResult): string {
  if (unusable[0]) {
    return (
      `The reference gave no usable answer for any of the ${unusable.length} random inputs that were tried. ` +
      `On the first it ${whatItDid(unusable[0].expected)}. Mend the reference, or draw only inputs that it is meant for.`
    );
  }
  if (refused > 0) {
    return (
      `"where": ${recipe.where} accepted none of the inputs of ${draws} draws. ` +
      'Check that it returns true for a valid input, or write a generator that builds valid inputs directly.'
    );
  }
  if (recipe.kind === 'inferred')
    return 'No input like those of the fixed tests could be made up. Give this test "args" or a "generator".';
  return `None of ${draws} draws fitted "args". Check that its lengths, "pattern" and "uniqueItems" can all hold at once.`;
}

function whatItDid({ outcome, moments = [] }: Observation): string {
  const ending = [outcome, ...moments.map((moment) => moment.outcome)].find(({ kind }) => kind !== 'returned');
  if (ending?.kind === 'threw') return `threw ${ending.error.name}: ${ending.error.message}`;
  if (ending?.kind === 'stopped') return `passed the ${ending.limit} limit`;
  if (ending?.kind === 'missing') return `had no ${ending.name}`;
  if (ending?.kind === 'out-of-input') return 'asked for more input than there was';
  return ending ? 'exited' : 'gave a result unlike those of the fixed tests';
}

function tooFew(question: TestedQuestion, recipe: Recipe, count: number, found: SearchResult): string | undefined {
  const { length } = found.cases;
  const inputs = `${length} distinct ${length === 1 ? 'input' : 'inputs'}`;
  if (length * 2 > count) return undefined;
  if (!found.exhausted) {
    const cause = found.unusable.length > found.refused ? 'The reference answers' : 'The test accepts';
    return `${cause} so few draws that only ${inputs} of the ${count} wanted came up. A generator can build them directly.`;
  }
  if (length >= (recipe.kind === 'inferred' ? 2 : FEW_INPUTS) || (question.chance && recipe.kind !== 'generator'))
    return undefined;
  const source = recipe.kind === 'generator' ? `The generator ${recipe.name}` : 'This random test';
  return `${source} yields only ${inputs}, though "count" is ${count}. Draw from more values, or lower "count".`;
}

function allAlike(cases: DrawnCase[]): string | undefined {
  const answers = new Set(cases.map(({ expected }) => answerKey(expected)));
  if (cases.length < ENOUGH_TO_EXPECT_VARIETY || answers.size > 1) return undefined;
  return (
    `All ${cases.length} cases of this random test have the same answer, so code that always gives it would pass. ` +
    'Draw inputs with other answers too, with a generator if they are rare.'
  );
}

/** Returns undefined if the drawn values do not fit the schema. */
export function drawFromSchema(args: ArgSchema[], source: DrawSource): CandidateInput | undefined {
  const { draw } = createDraw(source);
  const values = args.map((schema) => drawValue(schema, draw));
  return allFit(args, values) ? { input: { call: { kind: 'function', args: values } }, tape: [] } : undefined;
}
