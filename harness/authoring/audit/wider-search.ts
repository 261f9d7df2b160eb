// Looks for inputs that expose surviving mutants. Every input obeys the question's `where`, schema and generator.
import { waysBeyond } from '../../cases/differences.js';
import type { Recipe } from '../../cases/recipe.js';
import type { Mutant } from '../../compile/mutants.js';
import type { LocalEngine } from '../../engine/local-engine.js';
import { referenceSources } from '../../kinds/index.js';
import { QuestionFault } from '../../kinds/results.js';
import { Auditor, type Exposure } from '../../kinds/tested/auditor.js';
import { casesOf } from '../../kinds/tested/question-run.js';
import { testedPlans } from '../../kinds/tested/questions.js';
import type { TestedPlan } from '../../model/plan.js';
import { InputError } from '../../model/problem.js';
import type { Assignment, RandomTest, Test, TestedQuestion, Widening } from '../../model/spec.js';

const CASES = 1_000;
/** Each input of a `chance` question costs hundreds of runs. */
const CHANCE_CASES = 20;
/** Each widening is tried alone, so that an offered test differs from the others in as few ways as possible. */
const WIDENINGS: Widening[] = ['short', 'zero', 'negative', 'large', 'characters', 'repeats'];
const CASES_FOR_A_WIDENING = 100;

export interface WiderExposure extends Exposure {
  /** The features of the input that no test has. It is set only if inference would not have drawn the input. */
  untested?: string[];
}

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

/** The tests with inferred inputs, once for each kind of input that inference leaves out. */
function widenedTests(question: TestedQuestion, tests: Test[]): Test[] {
  const isInferred = ({ source }: RandomTest): boolean =>
    source.kind === 'inferred' || (source.kind === 'schema' && question.subject?.kind === 'class');
  const inferred = question.chance ? [] : tests.filter((test) => test.kind === 'random').filter(isInferred);
  return [
    ...tests.filter((test) => test.kind === 'fixed'),
    ...WIDENINGS.flatMap((widening) => inferred.map((test) => ({ ...test, count: CASES_FOR_A_WIDENING, widening }))),
  ];
}

async function search(
  engine: LocalEngine,
  assignment: Assignment,
  question: TestedQuestion,
  mutants: Mutant[],
): Promise<{ exposures: (Exposure | undefined)[]; recipe?: Recipe }> {
  if (mutants.length === 0 || !question.tests.some(({ kind }) => kind === 'random')) return { exposures: [] };
  const wider: Assignment = {
    ...assignment,
    seed: `${assignment.seed} audit`,
    questions: assignment.questions.map((other) => (other.id === question.id ? question : other)),
  };
  try {
    const plan = await engine.prepare(wider, { questions: [question.id] });
    const [planned] = testedPlans(plan);
    const exposures = planned
      ? await new Auditor(engine.pools).findExposures(plan, referenceSources(assignment), planned, mutants)
      : [];
    return { exposures, recipe: planned?.tests.at(-1)?.recipe as Recipe | undefined };
  } catch (error) {
    // The question itself is valid. Only this variant of it cannot be drawn, as with a callback parameter.
    if (error instanceof InputError || error instanceof QuestionFault) return { exposures: [] };
    throw error;
  }
}

/** Searches first among inputs like the question's own, and then among kinds of input that no fixed test shows. */
export async function searchWider(
  engine: LocalEngine,
  assignment: Assignment,
  planned: TestedPlan,
  mutants: Mutant[],
): Promise<(WiderExposure | undefined)[]> {
  const question = assignment.questions.find(({ id }) => id === planned.id) as TestedQuestion;
  const tests = widerTests(question);
  const within = await search(engine, assignment, { ...question, tests }, mutants);
  const left = mutants.filter((_, at) => !within.exposures[at]);
  const beyond = await search(engine, assignment, { ...question, tests: widenedTests(question, tests) }, left);
  return mutants.map((mutant, at) => {
    const exposure = beyond.exposures[left.indexOf(mutant)];
    return exposure
      ? { ...exposure, untested: waysBeyond([exposure], casesOf(planned), beyond.recipe) }
      : within.exposures[at];
  });
}
