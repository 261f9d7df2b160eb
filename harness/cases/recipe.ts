import type { ArgSchema, Subject } from '../model/spec.js';
import type { AllowedResults } from './infer/allowed-results.js';
import { describeDomain, type Domain } from './infer/domain.js';
import type { Symmetry } from './infer/unfair-cases.js';
import { describeSchema } from './schema/schema.js';

/** A recipe says where a random test's inputs come from. It is stored in the plan, and shrinking reads it. */
export type Recipe = { where?: string; subject: Subject['kind'] } & (
  | { kind: 'schema'; args: ArgSchema[] }
  | { kind: 'generator'; name: string }
  | { kind: 'inferred'; domain: Domain; answers: AllowedResults; ties?: Symmetry; secrets?: string[] }
);

/** Describes what a random test draws, with one line for each argument or rule. */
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
