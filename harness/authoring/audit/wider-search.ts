// Looks for inputs that expose what a question's tests let through. It never leaves the question's own domain.
import type { Mutant } from '../../compile/mutants.js';
import type { Auditor, Exposure } from '../../marking/auditor.js';
import { QuestionFault } from '../../marking/fault.js';
import { referenceSources } from '../../marking/prepare/survey.js';
import { InputError } from '../../model/problem.js';
import type { Assignment, RandomTest, Test, TestedQuestion } from '../../model/spec.js';
import { testedPlans } from '../questions.js';

const CASES = 1_000;
/** Each input of a `chance` question costs hundreds of runs. */
const CHANCE_CASES = 20;

function widerTests({ tests, subject, chance, place }: TestedQuestion): Test[] {
  const given = tests.filter((test) => test.kind === 'random');
  const inferred: RandomTest = {
    kind: 'random',
    source: { kind: 'inferred' },
    count: 0,
    place,
    weight: 1,
    example: false,
    display: 'show',
  };
  const fixed = tests.filter((test) => test.kind === 'fixed');
  // With no fixed test to follow, nothing tells which inputs belong to the task.
  const random = given.length === 0 && subject && fixed.length > 0 ? [inferred] : given;
  const share = Math.ceil((chance ? CHANCE_CASES : CASES) / random.length);
  return [...fixed, ...random.map((test) => ({ ...test, count: Math.max(test.count, share) }))];
}

export async function searchWider(
  auditor: Auditor,
  assignment: Assignment,
  id: string,
  mutants: Mutant[],
): Promise<(Exposure | undefined)[]> {
  const question = assignment.questions.find((other) => other.id === id) as TestedQuestion;
  const tests = widerTests(question);
  if (!tests.some(({ kind }) => kind === 'random')) return [];
  const wider: Assignment = {
    ...assignment,
    seed: `${assignment.seed} audit`,
    questions: assignment.questions.map((other) => (other === question ? { ...question, tests } : other)),
  };
  try {
    const plan = await auditor.prepare(wider, { questions: [id] });
    const [planned] = testedPlans(plan);
    return planned ? await auditor.findExposures(plan, referenceSources(assignment), planned, mutants) : [];
  } catch (error) {
    // The question itself is valid. Only this variant of it cannot be drawn, as with a callback parameter.
    if (error instanceof InputError || error instanceof QuestionFault) return [];
    throw error;
  }
}
