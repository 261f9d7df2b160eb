import { didYouMean, quote, quoteAll } from '../course/wording.js';
import type { Assignment } from '../model/spec.js';

/** "1 day", "2 days". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function unknownQuestion(id: string, { name, questions }: Assignment): string {
  const ids = questions.map((question) => question.id);
  return `${name} has no question ${quote(id)}. ${didYouMean(id, ids) ?? `It has ${quoteAll(ids, 'and')}.`}`;
}
