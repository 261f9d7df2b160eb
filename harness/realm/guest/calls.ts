// What a function's and a class's cases share: building arguments, making a call, and reading what came of it.
import type { Observation, Outcome, ResultForm } from '../../model/observation.js';
import type { Value } from '../../model/value.js';
import { config } from './config.js';
import { encode } from './encode.js';
import { awaitCall, isThenable, type Running, type Settled } from './event-loop.js';
import { flatArguments } from './flat.js';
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

export function callSubject(args: unknown[]): unknown {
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
    return { kind: 'returned', value: uncounted(() => encode(value)) };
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

function snapshot(args: unknown[]): Value[] {
  return uncounted(() => mapList(args, (arg) => encode(arg, false)));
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

/** Calls `call` with a fresh copy of the arguments, and notes what it did to them. */
export function* callWith(
  scope: TestScope,
  given: Value[],
  call: (args: unknown[]) => unknown,
  { toTheEnd, views }: CallOptions,
): Running<CallResult> {
  const flat = flatArguments(given);
  let args: unknown[] = [];
  let argsBefore: Value[] | undefined;
  let objectsBefore: Map<object, unknown> | undefined;
  let isPromise = false;
  const settled = yield* awaitCall(() => {
    args = flat ?? uncounted(() => scope.build(given));
    for (let index = 0; index < args.length && !argsBefore; index++)
      if (isObject(args[index])) argsBefore = flat ? given : snapshot(args);
    if (config.notesSharing) objectsBefore = uncounted(() => objectsWithin(args));
    const value = call(args);
    isPromise = isThenable(value);
    return value;
  }, toTheEnd);

  const value = settled.kind === 'value' ? settled.value : undefined;
  const viewed = views === 'all' || (views === 'all-but-undefined' && value !== undefined);
  const result: CallResult = { outcome: outcomeAtOnce(settled, viewed) ?? (yield* outcomeOf(settled, { viewed })) };
  if (isPromise) result.isPromise = true;
  if (result.outcome.kind !== 'returned' && result.outcome.kind !== 'threw') return result;
  try {
    const before = objectsBefore;
    if (before && !endingSoFar()) result.shared = uncounted(() => sharedParts(value, [before, objectsWithin(args)]));
    if (!argsBefore) return result;
    const argsAfter = snapshot(args);
    if (!isSame(argsAfter, argsBefore)) {
      result.argsBefore = argsBefore;
      result.argsAfter = argsAfter;
    }
    if (isObject(value) && args.includes(value)) result.returnedArgument = true;
  } catch (error) {
    end((result.outcome = outcomeOfThrow(error)));
  }
  return result;
}
