import type { Instructor } from '../model/instructor.js';
import type { Value } from '../model/value.js';
import { DrawError, type CandidateInput, type DrawnCase, type Input } from './drawn-case.js';
import { keyOf, times } from './values.js';

const LARGEST_BATCH = 4_000;
const LARGEST_BATCH_CHARACTERS = 4_000_000;
/** The search gives up if no input has been accepted after this many draws. */
const MOST_FRUITLESS_DRAWS = 20_000;
/** The search gives up sooner on inputs that the reference cannot answer, since each may run to its limit. */
const MOST_UNUSABLE_RUNS = 150;

export interface CaseSearch {
  count: number;
  where?: string;
  /** Returns one candidate for each index, or undefined where the draw gave no valid input. */
  propose(indexes: number[]): Promise<(CandidateInput | undefined)[]>;
  seedAt(index: number): number;
  usable(drawn: DrawnCase): boolean;
  /** The default is high enough for a `where` that accepts few inputs. */
  mostDraws?: number;
  /** Whether the search has used up the work that it may do. */
  isSpent?(): boolean;
  /** These inputs were drawn by earlier searches, and are skipped. This search adds its own. */
  known?: Set<string>;
}

export interface SearchResult {
  cases: DrawnCase[];
  /** Whether the search ended because only known inputs came up. */
  exhausted: boolean;
  draws: number;
  /** How many distinct inputs `where` refused. */
  refused: number;
  /** The cases on which the reference gave no usable answer. */
  unusable: DrawnCase[];
  /** Whether any input came with a seed of its own. */
  seeded: boolean;
}

type NewCandidate = CandidateInput & { index: number };

/** Finds the first `count` distinct inputs that `where` accepts and the reference can answer, in drawing order. */
export async function collect(search: CaseSearch, instructor: Instructor): Promise<SearchResult> {
  const found: SearchResult = { cases: [], exhausted: false, draws: 0, refused: 0, unusable: [], seeded: false };
  const { known = new Set<string>() } = search;
  let repeats = 0;
  let characters = 0;
  while (found.cases.length < search.count && !found.exhausted && !shouldGiveUp(found, search)) {
    const wanted = batchSize(found, search.count, characters / Math.max(1, known.size));
    const size = Math.min(wanted, (search.mostDraws ?? Infinity) - found.draws);
    const indexes = times(size, (offset) => found.draws + offset);
    const fresh: NewCandidate[] = [];
    for (const [at, candidate] of (await search.propose(indexes)).entries()) {
      if (!candidate) continue;
      const key = keyOf(candidate.input);
      repeats = known.has(key) ? repeats + 1 : 0;
      if (repeats > 0) continue;
      known.add(key);
      characters += key.length;
      fresh.push({ ...candidate, index: indexes[at]! });
    }
    const accepted = await acceptedByWhere(fresh, search.where, instructor, (call, message) => {
      throw new DrawError(`${call} failed: ${message}\n  A "where" must give true or false for any drawn input.`);
    });
    found.draws += size;
    found.refused += fresh.length - accepted.length;
    found.seeded ||= accepted.some(({ input }) => input.seed !== undefined);
    await observeUntilFull(accepted, found, search, instructor);
    // If another input were as likely as the known ones, it would have come up forty times by now.
    found.exhausted = repeats > 200 + 40 * known.size;
  }
  return found;
}

function shouldGiveUp({ cases, draws, unusable }: SearchResult, { count, mostDraws, isSpent }: CaseSearch): boolean {
  if (isSpent?.() || unusable.length > MOST_UNUSABLE_RUNS + 30 * cases.length) return true;
  return draws >= (mostDraws ?? MOST_FRUITLESS_DRAWS + 1_000 * Math.min(cases.length, 200) + 20 * count);
}

/** Estimates the draws that are still needed. Batches grow, so that there are few calls to the sandbox. */
function batchSize({ cases, draws }: SearchResult, count: number, inputCharacters: number): number {
  const needed = Math.ceil(((count - cases.length) * (draws + 1) * 1.2) / (cases.length + 1)) + 8;
  const most = Math.min(LARGEST_BATCH, Math.ceil(LARGEST_BATCH_CHARACTERS / Math.max(1, inputCharacters)));
  return Math.min(most, Math.max(Math.min(needed, 4 * draws + 2 * count + 8), Math.ceil(draws / 2)));
}

/** Keeps the candidates that `where` accepts. One on which it throws is dropped, after a call of `onError`. */
export async function acceptedByWhere<Item extends CandidateInput>(
  candidates: Item[],
  where: string | undefined,
  instructor: Instructor,
  onError?: (call: string, message: string) => void,
): Promise<Item[]> {
  if (where === undefined || candidates.length === 0) return [...candidates];
  const args = candidates.map(({ input }) => argumentsForWhere(input));
  const answers = await instructor.satisfies(where, args);
  return candidates.filter((_, at) => {
    const answer = answers[at];
    if (typeof answer === 'string') onError?.(`${where}(${keyOf(args[at]).slice(1, -1).slice(0, 200)})`, answer);
    return answer === true;
  });
}

async function observeUntilFull(
  waiting: NewCandidate[],
  found: SearchResult,
  search: CaseSearch,
  instructor: Instructor,
): Promise<void> {
  while (waiting.length > 0 && found.cases.length < search.count) {
    if (found.unusable.length > MOST_UNUSABLE_RUNS + 30 * found.cases.length) return;
    const batch = waiting.splice(0, Math.max(search.count - found.cases.length, found.unusable.length >> 2));
    const inputs = batch.map(({ input, index }) => ({ ...input, seed: input.seed ?? search.seedAt(index) }));
    for (const [at, expected] of (await instructor.observe(inputs)).entries()) {
      const drawn = { input: inputs[at]!, expected, tape: batch[at]!.tape };
      if (!search.usable(drawn)) found.unusable.push(drawn);
      else if (found.cases.length < search.count) found.cases.push(drawn);
    }
  }
}

function argumentsForWhere({ call, stdin = '' }: Input): Value[] {
  if ('args' in call) return call.args;
  return [call.kind === 'code' ? call.code : stdin];
}
