// Keeps the inputs of a question's `drop` out of drawing and shrinking.
import { drawCases, type DrawnTest } from '../../cases/draw-cases.js';
import type { Drawing, DrawnCase } from '../../cases/drawn-case.js';
import type { Recipe } from '../../cases/recipe.js';
import { type FirstFailing, skipping } from '../../cases/shrink.js';
import { inputText, isDropped, measuresOf, WHOLE_INPUT } from '../../model/dropped-inputs.js';
import type { Instructor } from '../../model/instructor.js';
import { InputError } from '../../model/problem.js';
import type { DropCondition } from '../../model/spec.js';

type RecipeWithDrop = Recipe & { drop?: DropCondition[] };

/** The most cases that are drawn beyond `count` to replace dropped ones. */
const MOST_EXTRA_DRAWS = 2_000;

/** Up to `missing` cases that are neither among `known` nor of a dropped kind. */
async function replacements(
  drawing: Drawing,
  instructor: Instructor,
  known: DrawnCase[],
  missing: number,
  kinds: DropCondition[],
): Promise<DrawnCase[]> {
  const { question, entry } = drawing;
  const shareKept = Math.max(1, known.length - missing) / known.length;
  const count = known.length + Math.min(MOST_EXTRA_DRAWS, Math.ceil((2 * missing + 10) / shareKept));
  const tests = question.tests.map((test, at) => (at === entry ? { ...test, count } : test));
  const { cases } = await drawCases({ ...drawing, question: { ...question, tests } }, instructor);
  const seen = new Set(known.map(({ input }) => inputText(input)));
  const fresh = cases.filter((one) => !seen.has(inputText(one.input)) && !isDropped(one, kinds));
  // Inferred cases come smallest first, so the first ones alone would all be small.
  const length = Math.min(missing, fresh.length);
  return Array.from({ length }, (_, at) => fresh[Math.floor((at * fresh.length) / length)]!);
}

function unknownMeasures(cases: DrawnCase[], drop: DropCondition[]): string[] {
  const known = new Set(cases.flatMap((one) => [...measuresOf(one).keys()]));
  return [...new Set(drop.flatMap((condition) => Object.keys(condition)))]
    .filter((name) => !known.has(name))
    .map(
      (name) =>
        `No input of this test has the measure "${name}", so that part of "drop" has no effect. Check its spelling.`,
    );
}

/**
 * Draws cases, and removes those that are dropped. Cases of a dropped kind are replaced by others. An input that is
 * listed by itself is not replaced, since the replacement could be just as unfair.
 */
export async function drawWithoutDropped(drawing: Drawing, instructor: Instructor): Promise<DrawnTest> {
  const drawn = await drawCases(drawing, instructor);
  const { drop = [], tests } = drawing.question;
  if (drop.length === 0) return drawn;
  const kinds = drop.filter((condition) => !(WHOLE_INPUT in condition));
  const kept = drawn.cases.filter((one) => !isDropped(one, kinds));
  const missing = drawn.cases.length - kept.length;
  const added = missing > 0 ? await replacements(drawing, instructor, drawn.cases, missing, kinds) : [];
  const cases = [...kept, ...added].filter((one) => !isDropped(one, drop));
  if (cases.length === 0) {
    const message = '"drop" leaves this random test no input. Remove the test, or drop less.';
    throw new InputError([{ place: tests[drawing.entry]?.place, message }]);
  }
  const recipe: RecipeWithDrop = { ...drawn.recipe, drop };
  return { ...drawn, recipe, cases, warnings: [...drawn.warnings, ...unknownMeasures(drawn.cases, drop)] };
}

/** Makes shrinking pass over the candidates that are dropped. */
export function skippingDropped({ drop }: RecipeWithDrop, firstFailing: FirstFailing): FirstFailing {
  return drop ? skipping((one) => isDropped(one, drop), firstFailing) : firstFailing;
}
