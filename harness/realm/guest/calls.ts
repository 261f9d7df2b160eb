// What a function's and a class's cases share: building arguments, making a call, and reading what came of it.
import type { Observation, Outcome, ResultForm } from '../../model/observation.js';
import type { Value } from '../../model/value.js';
import { config } from './config.js';
import { encode } from './encode.js';
import { awaitCall, isLoopEmpty, isThenable, type Running, type Settled } from './event-loop.js';
import { areUnchanged, flatArguments } from './flat.js';
import { LOADING_STEPS } from './loading-budget.js';
import { end, endingSoFar, halt, offBudget } from './meter.js';
import { lookUp, valueOf } from './modules.js';
import { apply, type Callable, isArray, isObject, mapList, toJson } from './primordials.js';
import { objectsWithin, sharedParts } from './sharing.js';
import type { TestScope } from './test-code.js';
import { outcomeOfThrow } from './thrown.js';

export type CallResult = Pick<
  Observation,
  'outcome' | 'argsBefore' | 'argsAfter' | 'returnedArgument' | keyof ResultForm
>;

export function functionNamed(name: string, scope = config.bindings): Callable {
  const value = valueOf(name, scope);
  return typeof value === 'function' ? (value as Callable) : halt({ kind: 'missing', name });
}

function callSubject(args: unknown[]): unknown {
  const name = config.subject ?? '';
  const found = lookUp(name);
  return typeof found?.value === 'function'
    ? apply(found.value as Callable, found.holder, args)
    : halt({ kind: 'missing', name });
}

/** Reading a value may run getters, an iterator or the question's `view`. Their steps are not charged to the case. */
function uncounted<Result>(work: () => Result): Result {
  return offBudget(LOADING_STEPS, work);
}

/** The first items of an async generator, as an ordinary iterator. */
async function collected(iterator: AsyncIterable<unknown>): Promise<Iterator<unknown>> {
  const items: unknown[] = [];
  for await (const item of iterator) if (items.push(item) > 1_000) break;
  return items.values();
}

/** A value's outcome, unless reading it means running the event loop. */
function outcomeAtOnce(settled: Settled, viewed: boolean): Outcome | undefined {
  if (settled.kind !== 'value') return settled;
  const { value } = settled;
  try {
    if (viewed && config.view !== undefined) return undefined;
    if (isObject(value) && Symbol.asyncIterator in value && 'next' in value) return undefined;
    return { kind: 'returned', value: isObject(value) ? uncounted(() => encode(value)) : encode(value) };
  } catch (error) {
    return outcomeOfThrow(error);
  }
}

export function* outcomeOf(settled: Settled, { viewed }: { viewed: boolean }): Running<Outcome> {
  const outcome = outcomeAtOnce(settled, viewed);
  if (outcome) return outcome;
  const { value } = settled as { value: unknown };
  const view = viewed ? config.view : undefined;
  const read = (): unknown =>
    view === undefined
      ? collected(value as AsyncIterable<unknown>)
      : uncounted(() => functionNamed(view, config.lentBindings)(value));
  return yield* outcomeOf(yield* awaitCall(read, false), { viewed: false });
}

const encodeArgument = (arg: unknown): Value => encode(arg, false);

function snapshot(args: unknown[]): Value[] {
  return uncounted(() => mapList(args, encodeArgument));
}

function isSame(one: Value, other: Value): boolean {
  if (typeof one !== 'object' || typeof other !== 'object') return one === other;
  if (!isArray(one) || !isArray(other)) return toJson(one) === toJson(other);
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++)
    if (one[index] !== other[index] && !isSame(one[index] as Value, other[index] as Value)) return false;
  return true;
}

interface CallOptions {
  toTheEnd: boolean;
  /** Which results the question's `view` is applied to. */
  views: 'all' | 'all-but-undefined' | 'none';
}

/** A call's arguments, and what they were before it. */
interface Arguments {
  live: unknown[];
  isFlat?: boolean;
  /** It is absent where no argument is an object, so that none can change. */
  before?: Value[];
  objectsBefore?: Map<object, unknown>;
}

function buildArguments(scope: TestScope, given: Value[]): Arguments {
  const flat = flatArguments(given);
  const live = flat ?? uncounted(() => scope.build(given));
  let before: Value[] | undefined;
  for (let index = 0; index < live.length && !before; index++)
    if (isObject(live[index])) before = flat ? given : snapshot(live);
  return {
    live,
    isFlat: flat !== undefined,
    before,
    objectsBefore: config.notesSharing ? uncounted(() => objectsWithin(live)) : undefined,
  };
}

/** Adds to a result what the call did to its arguments, and what `value` shares with them. */
function withArguments(
  result: CallResult,
  value: unknown,
  { live, isFlat, before, objectsBefore }: Arguments,
): CallResult {
  if (result.outcome.kind !== 'returned' && result.outcome.kind !== 'threw') return result;
  try {
    if (objectsBefore && !endingSoFar())
      result.shared = uncounted(() => sharedParts(value, [objectsBefore, objectsWithin(live)]));
    if (!before) return result;
    const after = isFlat && areUnchanged(live, before) ? before : snapshot(live);
    if (after !== before && !isSame(after, before)) {
      result.argsBefore = before;
      result.argsAfter = after;
    }
    if (isObject(value) && live.includes(value)) result.returnedArgument = true;
  } catch (error) {
    end((result.outcome = outcomeOfThrow(error)));
  }
  return result;
}

/** A call that has been made. It has returned `value`, or thrown it. */
interface MadeCall {
  args: Arguments;
  value: unknown;
  hasThrown: boolean;
  isPromise: boolean;
}

function startCall(scope: TestScope, given: Value[], call: (args: unknown[]) => unknown): MadeCall {
  let args: Arguments | undefined;
  try {
    args = buildArguments(scope, given);
    const value = call(args.live);
    return { args, value, hasThrown: false, isPromise: isThenable(value) };
  } catch (error) {
    return { args: args ?? { live: [] }, value: error, hasThrown: true, isPromise: false };
  }
}

function* awaitResult(made: MadeCall, { toTheEnd, views }: CallOptions): Running<CallResult> {
  const settled = yield* awaitCall(() => {
    if (made.hasThrown) throw made.value;
    return made.value;
  }, toTheEnd);
  const value = settled.kind === 'value' ? settled.value : undefined;
  const viewed = views === 'all' || (views === 'all-but-undefined' && value !== undefined);
  const result: CallResult = { outcome: outcomeAtOnce(settled, viewed) ?? (yield* outcomeOf(settled, { viewed })) };
  if (made.isPromise) result.isPromise = true;
  return withArguments(result, value, made.args);
}

/** Calls `call` with a fresh copy of the arguments, and notes what it did to them. */
export function callWith(
  scope: TestScope,
  given: Value[],
  call: (args: unknown[]) => unknown,
  options: CallOptions,
): Running<CallResult> {
  return awaitResult(startCall(scope, given, call), options);
}

/** Calls the subject. Most calls leave nothing to wait for, and generators are slow, so those give their result at once. */
export function callFunction(scope: TestScope, given: Value[]): CallResult | Running<CallResult> {
  const made = startCall(scope, given, callSubject);
  const { value } = made;
  const isOver = !made.hasThrown && !made.isPromise && isLoopEmpty() && !endingSoFar();
  const outcome = isOver && outcomeAtOnce({ kind: 'value', value }, true);
  return outcome ? withArguments({ outcome }, value, made.args) : awaitResult(made, { toTheEnd: true, views: 'all' });
}
