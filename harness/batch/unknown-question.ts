import { didYouMean, quote, quoteAll } from '../course/wording.js';
import type { Assignment } from '../model/spec.js';

export function unknownQuestion(id: string, { name, questions }: Assignment): string {
  const ids = questions.map((question) => question.id);
  return `${name} has no question ${quote(id)}. ${didYouMean(id, ids) ?? `It has ${quoteAll(ids, 'and')}.`}`;
}
