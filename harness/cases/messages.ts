import type { Observation } from '../model/observation.js';
import type { TestedQuestion } from '../model/spec.js';
import type { SearchResult } from './collect.js';
import { answerKey, type DrawnCase } from './drawn-case.js';
import type { Recipe } from './recipe.js';

const FEW_INPUTS = 16;
const ENOUGH_TO_EXPECT_VARIETY = 5;

/** Why a search found no case at all, and the way out. */
export function nothingDrawn(recipe: Recipe, { draws, refused, unusable }: SearchResult): string {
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

export function warningsAbout(question: TestedQuestion, recipe: Recipe, count: number, found: SearchResult): string[] {
  const shortfall = tooFew(question, recipe, count, found);
  const sameness = question.chance ? undefined : allAlike(found.cases);
  return [shortfall, sameness].filter((warning) => warning !== undefined);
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
