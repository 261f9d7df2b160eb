// A question that staff mark by hand.
import type { RubricItem } from '../../model/hand-marking.js';
import type { Assignment, Question } from '../../model/spec.js';
import type { QuestionKind } from '../kind.js';
import { settledResult } from '../results.js';
import { TESTED_FIELDS } from '../tested/parse/parse.js';

export interface ManualQuestion extends Question {
  /** It is in no plan, so a change to it marks nothing again, and a kit does not hold it. */
  rubric: RubricItem[];
}

export function manualQuestions({ questions }: Assignment): ManualQuestion[] {
  return questions.filter((question): question is ManualQuestion => question.kind === manualKind.name);
}

export const manualKind: QuestionKind<ManualQuestion> = {
  name: 'manual',
  field: 'manual',
  isMarkedByHand: true,
  parse(json) {
    json.refuse(
      [...TESTED_FIELDS, 'studentTests', 'bugs'],
      'does not go with "manual". Give it a question of its own.',
    );
    const items = json.itemsOf('rubric');
    for (const [index, item] of items.entries()) {
      if (item.isWhole && items.slice(0, index).some(({ value }) => value.id === item.value.id))
        item.at('id').report(`Another item of the rubric has the id "${item.value.id}". Give each its own.`);
    }
    return { rubric: items.map(({ value }) => value) };
  },
  prepare: async ({ kind, id, prompt, marks }) => ({ planned: { kind, id, prompt, marks }, warnings: [] }),
  mark: async (questions) => questions.map((question) => settledResult(question, 'manual')),
  examples: (question) => question,
  publicPart: async (questions) => ({
    questions: questions.map((planned) => ({ planned, instructions: ['Your instructor marks this question.'] })),
  }),
};
