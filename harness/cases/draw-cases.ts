import type { Instructor } from '../model/instructor.js';
import { InputError } from '../model/problem.js';
import type { RandomTest } from '../model/spec.js';
import { answerKey } from './answers.js';
import { drawFromSchema, runGenerator } from './candidates.js';
import { collect, type Collected, type Search } from './collect.js';
import { nothingDrawn, warningsAbout } from './messages.js';
import { DrawError, type Drawing, type DrawnCase, type Recipe } from './recipe.js';
import { seedAt, sourceAt, testKey } from './seeds.js';
import { times } from './values.js';

export { describeRecipe } from './describe-recipe.js';
export type { Drawing, DrawnCase, Recipe } from './recipe.js';
export { caseSeed } from './seeds.js';

export interface Drawn {
  recipe: Recipe;
  cases: DrawnCase[];
  warnings: string[];
}

/** The cases of one random test, each with what the reference did. Another `seed` or a larger `count` searches wider. */
export async function drawCases(drawing: Drawing, instructor: Instructor): Promise<Drawn> {
  const test = drawing.question.tests[drawing.entry];
  if (test?.kind !== 'random') throw new Error(`Test ${drawing.entry} of ${drawing.question.id} is not random.`);
  try {
    return await drawTest(drawing, test, instructor);
  } catch (error) {
    throw error instanceof DrawError ? new InputError([{ place: test.place, message: error.message }]) : error;
  }
}

async function drawTest(drawing: Drawing, test: RandomTest, instructor: Instructor): Promise<Drawn> {
  const { source, where, count } = test;
  if (source.kind === 'inferred') throw new DrawError('A random test needs "args" or a "generator".');
  const recipe: Recipe = { ...source, subject: drawing.question.subject?.kind ?? 'function', ...(where && { where }) };
  const key = testKey(drawing, test);
  const search: Search = {
    count,
    where,
    propose: proposer(recipe, key, instructor),
    seedAt: (index) => seedAt(key, index),
    usable: ({ expected }) => drawing.usable(expected),
  };
  const found = await collect(search, instructor);
  if (found.cases.length === 0) throw new DrawError(nothingDrawn(recipe, found));
  const cases = drawing.question.chance ? found.cases : await withOtherSeeds(found, search, instructor);
  return { recipe, cases, warnings: warningsAbout(drawing.question, recipe, count, { ...found, cases }) };
}

function proposer(recipe: Recipe, key: string, instructor: Instructor): Search['propose'] {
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
async function withOtherSeeds(found: Collected, search: Search, instructor: Instructor): Promise<DrawnCase[]> {
  const { cases, draws, seeded } = found;
  if (seeded || cases.length === search.count) return cases;
  const originals = times(search.count - cases.length, (at) => cases[at % cases.length]!);
  const inputs = originals.map(({ input }, at) => ({ ...input, seed: search.seedAt(draws + at) }));
  const observed = await instructor.observe(inputs);
  const repeats = originals.map(({ tape }, at) => ({ input: inputs[at]!, expected: observed[at]!, tape }));
  const seedMatters = originals.some(({ expected }, at) => answerKey(expected) !== answerKey(observed[at]!));
  return seedMatters ? [...cases, ...repeats.filter(search.usable)] : cases;
}
