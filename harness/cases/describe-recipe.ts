import { describeDomain } from './infer/domain.js';
import type { Recipe } from './recipe.js';
import { describeSchema } from './schema/describe.js';

/** What a random test draws, in words: one line for each argument or rule. */
export function describeRecipe(recipe: Recipe): string {
  const where = recipe.where === undefined ? [] : [`only where ${recipe.where} is true`];
  return [...describeSource(recipe), ...where].join('\n');
}

function describeSource(recipe: Recipe): string[] {
  if (recipe.kind === 'generator') return [`whatever the generator ${recipe.name} returns`];
  if (recipe.kind === 'inferred') return describeDomain(recipe.domain);
  if (recipe.args.length === 0) return ['no arguments'];
  return recipe.args.map((schema, at) => `argument ${at + 1}: ${describeSchema(schema)}`);
}
