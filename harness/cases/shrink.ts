// Shrinking turns a failing random case into a small counterexample. `kinds/tested/counterexample.ts` calls `shrink`
// after `judge/judge-case.ts` has failed a case. Each round does this:
// 1. It makes candidates by editing the input (`shrink/smaller-inputs.ts`). If a generator made the input, it edits the
//    generator's recorded draws instead, and runs the generator again (`shrink/smaller-tapes.ts`).
// 2. It keeps the candidates that are simpler (`shrink/complexity.ts`) and that the test could have drawn.
// 3. It runs the reference on them, simplest first, to get their expected results.
// 4. It asks `firstFailing` to run and judge the student's code. The first failure starts the next round.
// Shrinking ends when no candidate fails, or when the budget or the rounds are used up.
import type { Instructor } from '../model/instructor.js';
import type { Observation } from '../model/observation.js';
import { acceptedByWhere } from './collect.js';
import { DrawError, type CandidateInput, type DrawnCase, type Input } from './drawn-case.js';
import { runGenerator } from './generated-test.js';
import { isWithinTask } from './infer/allowed-results.js';
import { isInDomain } from './infer/domain.js';
import { secretDetector } from './infer/secrets.js';
import { withoutTies } from './infer/unfair-cases.js';
import type { Recipe } from './recipe.js';
import { allFit } from './schema/schema.js';
import { compareComplexity, complexityOf } from './shrink/complexity.js';
import { smallerInputs } from './shrink/smaller-inputs.js';
import { lowerTapes, shorterTapes } from './shrink/smaller-tapes.js';
import { keyOf } from './values.js';

const BATCH = 24;
const MOST_ROUNDS = 40;
/** An input with more characters than this is not shrunk, because each candidate is a copy of it. */
const LARGEST_INPUT = 200_000;
const MOST_CACHED_CHARACTERS = 2_000_000;

/** Runs and judges the student's code. Returns the index of the first candidate that it fails, or -1. */
export type FirstFailing = (candidates: DrawnCase[]) => Promise<number>;

export interface ShrinkContext {
  /** This runs the reference, the generators and the `where` functions. */
  instructor: Instructor;
  /** Says whether the reference's observation can serve as an expected result. */
  usable: (expected: Observation) => boolean;
  /** The student's code is run on at most this many candidates. */
  budget: number;
  firstFailing: FirstFailing;
}

interface SearchState extends ShrinkContext {
  recipe: Recipe;
  /** These inputs are not tried again. They passed, were not valid, or were in a batch that a limit cut short. */
  ruledOut: Set<string>;
}

interface ShrinkState extends SearchState {
  /** Candidates keep the failing case's seed, so that code which uses random numbers gets the same ones. */
  seed: number;
}

export type SeededInput = Omit<DrawnCase, 'expected'>;

/** Returns the simplest failing case that it finds, which is `failing` itself if no simpler one fails. */
export async function shrink(recipe: Recipe, failing: DrawnCase, context: ShrinkContext): Promise<DrawnCase> {
  if (keyOf(failing.input).length > LARGEST_INPUT) return failing;
  const instructor = withCache(context.instructor, recipe);
  const state: ShrinkState = { ...context, instructor, recipe, seed: failing.input.seed, ruledOut: new Set() };
  let smallest = failing;
  for (let round = 0; round < MOST_ROUNDS && state.budget > 0; round++) {
    const smaller = await shrinkOnce(smallest, state);
    if (!smaller) break;
    smallest = smaller;
  }
  return smallest;
}

/** Returns the first of some new inputs that is fair to ask and that the student's code fails. */
export function firstFailure(
  recipe: Recipe,
  candidates: SeededInput[],
  context: ShrinkContext,
): Promise<DrawnCase | undefined> {
  const instructor = withCache(context.instructor, recipe);
  return tryInOrder(candidates, { ...context, instructor, recipe, ruledOut: new Set() });
}

/** Makes a search pass over the candidates that `isSkipped` accepts. */
export function skipping(isSkipped: (candidate: DrawnCase) => boolean, firstFailing: FirstFailing): FirstFailing {
  return async (candidates) => {
    const allowed = candidates.filter((one) => !isSkipped(one));
    const failing = allowed.length > 0 ? allowed[await firstFailing(allowed)] : undefined;
    return failing ? candidates.indexOf(failing) : -1;
  };
}

/** Says whether a random input holds a value that only a hidden test uses. No student may see such an input. */
export function revealsHiddenTest(recipe: Recipe, input: Input): boolean {
  return recipe.kind === 'inferred' && secretDetector(recipe.secrets)(input);
}

/** Does one round. Returns undefined if no simpler candidate fails. */
async function shrinkOnce(current: DrawnCase, state: ShrinkState): Promise<DrawnCase | undefined> {
  const { recipe, instructor } = state;
  if (recipe.kind !== 'generator') {
    // A case that the student may see must not shrink to one that reveals a hidden test.
    const isSecret = secretDetector(recipe.kind === 'inferred' ? recipe.secrets : []);
    const wasSecret = isSecret(current.input);
    const inputs = smallerInputs(current.input).filter(
      (input) => fitsRecipe(recipe, input) && (wasSecret || !isSecret(input)),
    );
    const candidates = inputs.map((input) => ({ input, tape: [] }));
    return tryInOrder(simplerUntried(candidates, current, state), state);
  }
  const replay = async (tapes: number[][]): Promise<(CandidateInput | undefined)[]> => {
    const sources = tapes.map((tape) => ({ kind: 'tape' as const, tape }));
    const results = await runGenerator(recipe, sources, instructor);
    return results.map((result) => (result instanceof DrawError ? undefined : result));
  };
  for (const neighbours of [shorterTapes, lowerTapes]) {
    const candidates = (await neighbours(current.tape, replay)).filter((candidate) => candidate !== undefined);
    const smaller = await tryInOrder(simplerUntried(candidates, current, state), state);
    if (smaller) return smaller;
  }
  return undefined;
}

function fitsRecipe(recipe: Exclude<Recipe, { kind: 'generator' }>, input: Input): boolean {
  if (recipe.kind === 'inferred') return isInDomain(recipe.domain, input);
  return 'args' in input.call && allFit(recipe.args, input.call.args);
}

async function tryInOrder(candidates: SeededInput[], state: SearchState): Promise<DrawnCase | undefined> {
  const waiting = await acceptedByWhere(candidates, state.recipe.where, state.instructor);
  while (waiting.length > 0 && state.budget > 0) {
    const batch = await withExpectedResults(waiting.splice(0, Math.min(BATCH, state.budget)), state);
    const at = batch.length > 0 ? await state.firstFailing(batch) : -1;
    const passed = at < 0 ? batch : batch.slice(0, at);
    for (const { input } of passed) state.ruledOut.add(keyOf(input));
    state.budget -= passed.length + (at < 0 ? 0 : 1);
    if (at >= 0) return batch[at];
  }
  return undefined;
}

/** Returns the untried candidates that are simpler than the current case, simplest first and without repeats. */
function simplerUntried(
  candidates: CandidateInput[],
  current: DrawnCase,
  { seed, ruledOut }: ShrinkState,
): SeededInput[] {
  const limit = complexityOf(current);
  const listed = new Set([keyOf(current.input)]);
  return candidates
    .map((candidate) => ({ ...candidate, complexity: complexityOf(candidate) }))
    .filter(({ complexity }) => compareComplexity(complexity, limit) < 0)
    .sort((a, b) => compareComplexity(a.complexity, b.complexity))
    .map(({ input, tape }) => ({ input: { ...input, seed: input.seed ?? seed }, tape }))
    .filter(({ input }) => {
      const key = keyOf(input);
      return !ruledOut.has(key) && !listed.has(key) && listed.add(key);
    });
}

/** Runs the reference, and drops the candidates that are unfair to ask. One that hits a limit costs budget too. */
async function withExpectedResults(candidates: SeededInput[], state: SearchState): Promise<DrawnCase[]> {
  const { recipe, instructor, usable } = state;
  const observations = await instructor.observe(candidates.map(({ input }) => input));
  const answered = candidates
    .map((candidate, at) => ({ ...candidate, expected: observations[at]! }))
    .filter((drawn) => {
      if (usable(drawn.expected) && (recipe.kind !== 'inferred' || isWithinTask(recipe.answers, drawn))) return true;
      state.ruledOut.add(keyOf(drawn.input));
      if (drawn.expected.outcome.kind === 'stopped') state.budget--;
      return false;
    });
  return recipe.kind === 'inferred' ? withoutTies(recipe.ties, answered, instructor) : answered;
}

const caches = new WeakMap<Recipe, { answers: Map<string, unknown>; characters: number }>();

/** Students with the same mistake get the same candidates, so the answers of the instructor's code are cached. */
function withCache(instructor: Instructor, recipe: Recipe): Instructor {
  const cache = caches.get(recipe) ?? { answers: new Map<string, unknown>(), characters: 0 };
  caches.set(recipe, cache);
  async function cached<In, Out>(method: string, requests: In[], ask: (some: In[]) => Promise<Out[]>): Promise<Out[]> {
    const keys = requests.map((request) => method + keyOf(request));
    const answers = keys.map((key) => cache.answers.get(key) as Out | undefined);
    const missing = [...answers.keys()].filter((at) => answers[at] === undefined);
    const replies = missing.length > 0 ? await ask(missing.map((at) => requests[at]!)) : [];
    for (const [index, at] of missing.entries()) {
      answers[at] = replies[index];
      if (cache.characters > MOST_CACHED_CHARACTERS) continue;
      cache.answers.set(keys[at]!, replies[index]);
      cache.characters += keys[at]!.length + keyOf(replies[index]).length;
    }
    return answers as Out[];
  }
  return {
    generate: (name, sources) => cached('g', sources, (missing) => instructor.generate(name, missing)),
    satisfies: (where, inputs) => cached('w', inputs, (missing) => instructor.satisfies(where, missing)),
    observe: (cases) => cached('o', cases, (missing) => instructor.observe(missing)),
  };
}
