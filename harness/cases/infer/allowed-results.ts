// An inferred input is kept only if the reference's result on it is like the results of the fixed tests.
import type { Action } from '../../model/case.js';
import { groupBy } from '../../model/group-by.js';
import type { Observation, ObservedCase, Outcome } from '../../model/observation.js';
import { isKind, isTagged, isUndefined, type Value } from '../../model/value.js';
import { resultOf } from '../drawn-case.js';
import { distinct, keyOf, leavesOf, lengthOf } from '../values.js';

/** A plain recursive solution makes about as many calls as its result is large. */
const LARGEST_FAST_GROWING = 200_000;
const SMALL_INPUT = 11;
const USUAL_STEPS = 50_000;
/** A fixed test that takes more steps than this is a test of speed. Drawn inputs need not cost as much. */
const COSTLY_STEPS = 250_000;

/** These are the kinds of result that the fixed tests show. Plans store the field names. */
export interface AllowedResults {
  throws: boolean;
  /** The kinds are listed for each member of a class. A function's are listed under the empty name. */
  kinds: [member: string, kinds: string[]][];
  /** The largest number in a result. */
  largest: number;
  mostSteps: number;
  /** The branches that every fixed test takes, and those that any does. */
  commonBranches: number[];
  knownBranches: number[];
  /** The arguments that are never 1, or one item long. */
  neverOne: number[];
  /** Whether a fixed test of a class takes out more than it has put in. */
  overdraws: boolean;
  /** These symbols appear in a fixed test's result or in the prompt. */
  signs: string;
  /** An audit also allows any result for which the reference takes a branch that no fixed test takes. */
  isWidened?: boolean;
}

type MemberOutcome = [member: string, outcome: Outcome];

/** For a member that no fixed test calls, the results are learnt from the drawn cases in `tried`. */
export function learnAllowedResults(fixed: ObservedCase[], tried: ObservedCase[], prompt: string): AllowedResults {
  const [shown, guessed] = [resultsByMember(fixed), resultsByMember(tried)];
  const kinds = [...new Set([...shown.keys(), ...guessed.keys()])].map((member): [string, string[]] => {
    const values = shown.get(member);
    return [member, values ? kindsShown(values) : plainKinds(guessed.get(member)!)];
  });
  const branches = fixed.map(({ expected }) => expected.branches ?? []);
  const knownBranches = distinct(branches.flat());
  const calls = fixed.flatMap(({ input }) => (input.call.kind === 'function' ? [input.call.args] : []));
  return {
    throws: fixed.flatMap(outcomesByCall).some((outcomes) => outcomes.some(([, { kind }]) => kind === 'threw')),
    kinds,
    largest: largestIn([...shown.values()]),
    mostSteps: mostStepsAfter(fixed),
    commonBranches: knownBranches.filter((branch) => branches.every((each) => each.includes(branch))),
    knownBranches,
    neverOne: [...(calls[0] ?? []).keys()].filter((at) => calls.every((args) => sizeOf(args[at]) > 1)),
    overdraws: fixed.some((seen) => removalsFromEmpty(seen).length > 0),
    // The punctuation of the prompt's own sentences says nothing about a result.
    signs: symbolsIn([...shown.values(), prompt.replace(/[.,:;!?](?=\s|$)|(?<=\p{L})[-'](?=\p{L})/gu, '')]).join(''),
  };
}

/** The most steps that the reference may take on a drawn input. */
export function mostStepsAfter(fixed: ObservedCase[]): number {
  const steps = fixed.map(({ expected }) => expected.steps).sort((a, b) => a - b);
  return Math.max(USUAL_STEPS, 4 * (steps.findLast((each) => each <= COSTLY_STEPS) ?? steps[0] ?? 0));
}

function symbolsIn(value: Value): string[] {
  const texts = leavesOf(value).filter((leaf) => typeof leaf === 'string');
  return [...new Set(texts.join('').replace(/[\p{L}\p{N}\s]+/gu, ''))];
}

/** Finds a symbol, such as the comma of `1,000`, that is in no input, fixed test or prompt. Students cannot know it. */
function hasUnshownFormat({ signs }: AllowedResults, { input, expected: { outcome } }: ObservedCase): boolean {
  if (input.call.kind !== 'function' || outcome.kind !== 'returned') return false;
  const unshown = symbolsIn(outcome.value).filter((symbol) => !signs.includes(symbol));
  if (unshown.length === 0) return false;
  const leaves = leavesOf(input.call.args);
  const given = leaves.map((leaf) => (isTagged(leaf) ? keyOf(leaf) : leaf)).join('');
  return unshown.some((symbol) => !given.includes(symbol));
}

export function isWithinTask(answers: AllowedResults, seen: ObservedCase): boolean {
  const { input, expected } = seen;
  if (expected.steps > answers.mostSteps) return false;
  if (answers.isWidened && expected.branches?.some((branch) => !answers.knownBranches.includes(branch)))
    return !/!NaN|!-?Infinity|!inexact/.test(kindsOf(resultOf(expected)).join());
  if (disallowedCalls(answers, seen).length > 0 || hasUnshownFormat(answers, seen)) return false;
  if (input.call.kind !== 'function') return true;
  const { args } = input.call;
  const result = expected.outcome.kind === 'returned' ? largestIn(expected.outcome.value) : 0;
  const size = largestIn(args);
  if (size > SMALL_INPUT && result > Math.max(LARGEST_FAST_GROWING, answers.largest, size ** 3)) return false;
  return !(answers.neverOne.some((at) => sizeOf(args[at]) === 1) && skipsUsualWork(answers, expected));
}

/** Returns the indexes of the calls whose result is unlike any fixed test's. For a class, 0 is the constructor. */
export function disallowedCalls({ throws, kinds, overdraws, isWidened }: AllowedResults, seen: ObservedCase): number[] {
  const isShown = ([member, outcome]: MemberOutcome): boolean => {
    if (outcome.kind !== 'returned') return outcome.kind === 'threw' && throws;
    const allowed = kinds.find(([name]) => name === member)?.[1];
    return kindsOf(outcome.value).every((kind) => allowed?.includes(kind) ?? !kind.startsWith('!'));
  };
  const removals = overdraws || isWidened ? [] : removalsFromEmpty(seen);
  return outcomesByCall(seen).flatMap((outcomes, at) => (outcomes.every(isShown) && !removals.includes(at) ? [] : at));
}

/** Returns the indexes of calls such as `pop()` that are made on an empty container and return nothing. */
function removalsFromEmpty({ input: { call }, expected: { moments = [] } }: ObservedCase): number[] {
  if (call.kind !== 'class') return [];
  let held = call.args.some(Array.isArray) ? Infinity : 0;
  return call.actions.flatMap((action, at) => {
    if (action.kind !== 'call') return [];
    if (action.args.length > 0) held++;
    if (action.args.length > 0 || !/^(pop|dequeue|shift|remove)/.test(action.method)) return [];
    const outcome = moments[at + 1]?.outcome;
    const isFromEmpty = held === 0 && outcome?.kind === 'returned' && isUndefined(outcome.value);
    held = Math.max(0, held - 1);
    return isFromEmpty ? at + 1 : [];
  });
}

/** Says whether the reference skipped its usual work and took no new branch. Its result is then an initial value. */
function skipsUsualWork({ commonBranches, knownBranches }: AllowedResults, { branches = [] }: Observation): boolean {
  return (
    commonBranches.some((each) => !branches.includes(each)) && branches.every((each) => knownBranches.includes(each))
  );
}

function sizeOf(value: Value | undefined): number {
  return typeof value === 'number' ? value : (lengthOf(value ?? null) ?? 0);
}

function largestIn(value: Value): number {
  const sizeOfLeaf = (leaf: Value): number =>
    typeof leaf === 'number' ? leaf : isKind(leaf, 'bigint') ? Number(leaf.text) : 0;
  return leavesOf(value).reduce<number>((most, leaf) => Math.max(most, Math.abs(sizeOfLeaf(leaf))), 0);
}

/** Returns one list for a function's case. A class's case has one for the constructor and one for each action. */
function outcomesByCall({ input: { call }, expected }: ObservedCase): MemberOutcome[][] {
  const { outcome, printed, argsAfter = [], moments } = expected;
  const effects: MemberOutcome = ['(beside)', { kind: 'returned', value: [printed, argsAfter] }];
  if (call.kind !== 'class' || !moments) return [[[call.kind === 'code' ? '(code)' : '', outcome], effects]];
  const memberOf = (action: Action | undefined): string =>
    !action ? '(new)' : action.kind === 'call' ? action.method : action.kind === 'get' ? action.member : '(wait)';
  return moments.map((moment, at) => [[memberOf(call.actions[at - 1]), moment.outcome], ...moment.observed]);
}

function resultsByMember(cases: ObservedCase[]): Map<string, Value[]> {
  const groups = groupBy(cases.flatMap(outcomesByCall).flat(), ([member]) => member);
  const results = [...groups].map(([member, outcomes]): [string, Value[]] => [
    member,
    outcomes.flatMap(([, outcome]) => (outcome.kind === 'returned' ? [outcome.value] : [])),
  ]);
  return new Map(results.filter(([, values]) => values.length > 0));
}

/** If every result has the same length, such as a pair, an empty array would mean "none", which no test shows. */
function kindsShown(values: Value[]): string[] {
  const kinds = distinct(values.flatMap(kindsOf));
  const lengths = distinct(values.map((value) => (Array.isArray(value) ? value.length : 0)));
  return values.length > 1 && lengths.length === 1 && lengths[0]! > 1 ? kinds : [...kinds, 'empty array'];
}

/** Without a fixed test, `undefined` and `null` are allowed only for a member that never returns anything else. */
function plainKinds(values: Value[]): string[] {
  const all = values.map(kindsOf);
  const plain = all.filter((kinds) => !kinds.some((kind) => kind.startsWith('!')));
  const absent = ['!undefined', '!null'].filter((kind) => all.some((kinds) => kinds.includes(kind)));
  return plain.length > 0
    ? [...distinct(plain.flat()), 'empty array']
    : [...distinct(all.map(([type]) => type!)), ...absent];
}

/** Returns a value's type, then each sign of a failed computation in it, such as `!NaN`. */
function kindsOf(value: Value): string[] {
  const failures = new Set(leavesOf(value).flatMap(signsOfFailure));
  if (Array.isArray(value)) return [value.length > 0 ? 'array' : 'empty array', ...failures];
  return [isTagged(value) ? value.kind : typeof value, ...failures];
}

function signsOfFailure(leaf: Value): string[] {
  if (typeof leaf === 'string')
    return (leaf.match(/undefined|NaN|Infinity|\[object|\de[+-]\d|\0/g) ?? []).map(
      (word) => `!${word.replace(/\d/g, '')}`,
    );
  if (typeof leaf === 'number') return Math.abs(leaf) > Number.MAX_SAFE_INTEGER ? ['!inexact'] : [];
  if (!isTagged(leaf)) return leaf === null ? ['!null'] : [];
  if (leaf.kind === 'number' && leaf.text !== '-0') return [`!${leaf.text}`];
  return leaf.kind === 'undefined' ? ['!undefined'] : [];
}
