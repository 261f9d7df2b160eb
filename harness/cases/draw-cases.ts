import type { Instructor } from '../model/instructor.js';
import { InputError } from '../model/problem.js';
import type { RandomTest } from '../model/spec.js';
import { drawFromSchema, runGenerator } from './candidates.js';
import { collect, type CaseSearch, type SearchResult } from './collect.js';
import { answerKey, DrawError, type Drawing, type DrawnCase } from './drawn-case.js';
import { inferCases } from './infer/infer-cases.js';
import { nothingDrawn, warningsAbout } from './messages.js';
import type { Recipe } from './recipe.js';
import { seedAt, sourceAt, testKey } from './seeds.js';
import { times } from './values.js';

export type { Drawing, DrawnCase } from './drawn-case.js';
export { describeRecipe, type Recipe } from './recipe.js';
export { caseSeed } from './seeds.js';

export interface DrawnTest {
  recipe: Recipe;
  cases: DrawnCase[];
  warnings: string[];
}

/** The cases of one random test, each with what the reference did. Another `seed` or a larger `count` searches wider. */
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
  return { recipe, cases, warnings: warningsAbout(question, recipe, test.count, { ...found, cases }) };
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
  // The schemas of a class are its constructor's, and its calls are still inferred.
  if (source.kind === 'inferred' || (source.kind === 'schema' && subject.kind === 'class')) {
    const { found, ...inferred } = await inferCases(drawing, test, subject, key, instructor);
    return { recipe: { kind: 'inferred', ...common, ...inferred }, found };
  }
  const recipe = { ...source, ...common };
  const propose = proposer(recipe, key, instructor);
  const usable = ({ expected }: DrawnCase): boolean => drawing.usable(expected);
  const found = await collect({ count, where, propose, usable, seedAt: (index) => seedAt(key, index) }, instructor);
  return { recipe, found };
}

function proposer(
  recipe: Exclude<Recipe, { kind: 'inferred' }>,
  key: string,
  instructor: Instructor,
): CaseSearch['propose'] {
  return async (indexes) => {
    const sources = indexes.map((index) => sourceAt(key, index));
    if (recipe.kind === 'schema') return sources.map((source) => drawFromSchema(recipe, source));
    return (await runGenerator(recipe, sources, instructor)).map((result) => {
      if (result instanceof DrawError) throw result;
      return result;
    });
  };
}

/** Where inputs ran out but the seed changes what the reference does, the same inputs come again with other seeds. */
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
