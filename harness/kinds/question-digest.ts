import type { Recipe } from '../cases/recipe.js';
import { shortDigestOf } from '../files/digest.js';
import type { PlannedQuestion } from '../model/plan.js';

/** A digest of all that can change a question's result. Where inputs are inferred, a digest of those follows after a hyphen. */
export function questionDigest(shared: string, question: Omit<PlannedQuestion, 'digest'>): string {
  const whole = shortDigestOf([shared, { ...question, prompt: '' }]);
  const inferred = question.tests?.filter(({ recipe }) => (recipe as Recipe | undefined)?.kind === 'inferred') ?? [];
  const inputs = inferred.flatMap(({ cases }) => cases.map(({ input }) => input));
  return inputs.length > 0 ? `${whole}-${shortDigestOf(inputs)}` : whole;
}

/** Whether two digests of a question stand for the same inferred inputs. An older digest has no hyphen, and never matches one that has. */
export function haveSameInferredInputs(digest: string, other: string): boolean {
  return digest.split('-')[1] === other.split('-')[1];
}
