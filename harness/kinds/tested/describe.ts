import { waysBeyond } from '../../cases/differences.js';
import { describeRecipe, type Recipe } from '../../cases/draw-cases.js';
import { showOutcome } from '../../judge/endings.js';
import type { PlannedCase, PlannedQuestion, TestedPlan } from '../../model/plan.js';
import { showCall, showValue } from '../../model/show.js';

export interface QuestionSummary {
  id: string;
  marks: number;
  cases: number;
  /** Each random test: where its inputs come from, how they go beyond the fixed tests, and what was drawn. */
  randomTests: { name: string; domain: string; beyond: string[]; drawn: string[] }[];
}

function describeCase({ subject }: TestedPlan, { input, expected }: PlannedCase): string {
  const typed = input.stdin === undefined ? '' : ` with the input ${showValue(input.stdin)}`;
  const call = showCall(subject, input.call).replaceAll('\n', ' ') + typed;
  if (input.call.kind === 'class' || input.call.kind === 'program') return call;
  const changed = expected.argsAfter ? `, leaving ${expected.argsAfter.map((arg) => showValue(arg)).join(', ')}` : '';
  const printed = expected.printed ? `, printing ${showValue(expected.printed)}` : '';
  return `${call} → ${showOutcome(expected.outcome)}${changed}${printed}`;
}

export function summarise(question: PlannedQuestion): QuestionSummary {
  const { id, marks } = question;
  if (question.kind !== 'tested') return { id, marks, cases: 0, randomTests: [] };
  const fixed = question.tests.filter(({ recipe }) => !recipe).flatMap(({ cases }) => cases);
  return {
    id,
    marks,
    cases: question.tests.reduce((sum, { cases }) => sum + cases.length, 0),
    randomTests: question.tests
      .filter(({ recipe }) => recipe)
      .map(({ name, recipe, cases }) => ({
        name,
        domain: describeRecipe(recipe as Recipe),
        beyond: waysBeyond(cases, fixed, recipe as Recipe),
        drawn: cases.map((one) => describeCase(question, one)),
      })),
  };
}
