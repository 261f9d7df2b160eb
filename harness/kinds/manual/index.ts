// A question that staff mark by hand.
import type { QuestionKind } from '../kind.js';
import { settledResult } from '../results.js';
import { TESTED_FIELDS } from '../tested/parse/parse.js';

export const manualKind: QuestionKind = {
  name: 'manual',
  field: 'manual',
  isMarkedByHand: true,
  parse(json) {
    json.refuse(
      [...TESTED_FIELDS, 'studentTests', 'bugs'],
      'does not go with "manual". Give it a question of its own.',
    );
    return {};
  },
  prepare: async ({ kind, id, prompt, marks }) => ({ planned: { kind, id, prompt, marks }, warnings: [] }),
  mark: async (questions) => questions.map((question) => settledResult(question, 'manual')),
  examples: (question) => question,
  publicPart: async (questions) => ({
    questions: questions.map((planned) => ({ planned, instructions: ['Your instructor marks this question.'] })),
  }),
};
