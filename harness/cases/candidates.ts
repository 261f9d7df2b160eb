// Drawing and shrinking both use these steps to turn random draws into valid inputs.
import type { DrawSource } from '../model/case.js';
import { createDraw } from '../model/draw.js';
import type { Instructor } from '../model/instructor.js';
import type { Value } from '../model/value.js';
import { DrawError, type CandidateInput, type Input } from './drawn-case.js';
import { inputOfTest } from './generated-test.js';
import type { Recipe } from './recipe.js';
import { drawValue } from './schema/draw-value.js';
import { allFit } from './schema/fits.js';

type RecipeOf<Kind> = Extract<Recipe, { kind: Kind }>;

/** Returns undefined if the drawn values do not fit the schema. */
export function drawFromSchema({ args }: RecipeOf<'schema'>, source: DrawSource): CandidateInput | undefined {
  const { draw } = createDraw(source);
  const values = args.map((schema) => drawValue(schema, draw));
  return allFit(args, values) ? { input: { call: { kind: 'function', args: values } }, tape: [] } : undefined;
}

export async function runGenerator(
  { name, subject }: RecipeOf<'generator'>,
  sources: DrawSource[],
  instructor: Instructor,
): Promise<(CandidateInput | DrawError)[]> {
  return (await instructor.generate(name, sources)).map((result) => {
    if (result.kind === 'failed') return new DrawError(`The generator ${name} failed: ${result.message}`);
    try {
      return { input: inputOfTest(result.test, subject), tape: result.tape };
    } catch (error) {
      if (error instanceof DrawError) return new DrawError(`The generator ${name} ${error.message}`);
      throw error;
    }
  });
}

/** Calls `where` on each input. A string in the result is the message of an error that it threw. */
export async function askWhere(
  where: string | undefined,
  inputs: Input[],
  instructor: Instructor,
): Promise<(boolean | string)[]> {
  if (where === undefined || inputs.length === 0) return inputs.map(() => true);
  return instructor.satisfies(where, inputs.map(argumentsForWhere));
}

export function argumentsForWhere({ call, stdin = '' }: Input): Value[] {
  if ('args' in call) return call.args;
  return [call.kind === 'code' ? call.code : stdin];
}
