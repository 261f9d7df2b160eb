// Draws more inputs for a random test than its plan holds. They explain a failure, and never count for a mark.
import type { DrawSource } from '../model/case.js';
import { createDraw } from '../model/draw.js';
import type { Instructor } from '../model/instructor.js';
import { drawFromSchema } from './draw-cases.js';
import { type CandidateInput, DrawError, type Input } from './drawn-case.js';
import { runGenerator } from './generated-test.js';
import { isInDomain } from './infer/domain.js';
import { drawInput, varyInput } from './infer/draw/inputs.js';
import { secretDetector } from './infer/secrets.js';
import type { Recipe } from './recipe.js';
import { seedAt, sourceAt } from './seeds.js';
import type { SeededInput } from './shrink.js';
import { keyOf, times } from './values.js';

const DRAWS = 400;
const KEY = 'further';

/** `failed` is the input of a hidden test. Only inference starts from it, because only inference knows its secrets. */
export async function furtherInputs(recipe: Recipe, failed: Input, instructor: Instructor): Promise<SeededInput[]> {
  const sources = times(DRAWS, (index) => sourceAt(KEY, index));
  const drawn = (await drawEach(recipe, sources, failed, instructor)).filter((candidate) => candidate !== undefined);
  const distinct = new Map(drawn.map((candidate) => [keyOf(candidate.input), candidate]));
  return [...distinct.values()].map(({ input, tape }, index) => ({
    input: { ...input, seed: input.seed ?? seedAt(KEY, index) },
    tape,
  }));
}

async function drawEach(
  recipe: Recipe,
  sources: DrawSource[],
  failed: Input,
  instructor: Instructor,
): Promise<(CandidateInput | undefined)[]> {
  if (recipe.kind === 'schema') return sources.map((source) => drawFromSchema(recipe.args, source));
  if (recipe.kind === 'generator') {
    const results = await runGenerator(recipe, sources, instructor);
    return results.map((result) => (result instanceof DrawError ? undefined : result));
  }
  const { domain, secrets } = recipe;
  const [isSecret, canVary] = [secretDetector(secrets), isInDomain(domain, failed)];
  return sources.map((source, index) => {
    const { draw } = createDraw(source);
    const input = canVary && index % 2 === 1 ? varyInput(domain, failed, draw) : drawInput(domain, draw);
    return isInDomain(domain, input) && !isSecret(input) ? { input, tape: [] } : undefined;
  });
}
