import type { Limit, Outcome, ThrownError } from '../../model/observation.js';
import { config } from './config.js';
import { encode } from './encode.js';
import { isMadeBySolution, originOf, placeOf, recursionPlaceOf, suitePlacesOf } from './errors.js';
import { isEndOfInput } from './io.js';
import { endingSoFar } from './meter.js';
import { append, getPrototypeOf, hasOwn, isObject, toJson } from './primordials.js';

const LONGEST_MESSAGE = 2_000;

function classNames(error: object): string[] {
  const names: string[] = [];
  for (let prototype = getPrototypeOf(error); prototype && names.length < 50; prototype = getPrototypeOf(prototype)) {
    if (hasOwn(prototype, 'constructor')) append(names, `${prototype.constructor?.name}`);
  }
  return names;
}

function describeError(thrown: unknown): ThrownError {
  if (!isObject(thrown)) return { name: typeof thrown, ancestors: [], message: String(thrown), origin: 'code' };
  const names = classNames(thrown);
  const { message, actual, expected } = thrown as { message?: unknown; actual?: unknown; expected?: unknown };
  const isAssertion = hasOwn(thrown, 'actual') && hasOwn(thrown, 'expected');
  return {
    name: names[0] ?? 'object',
    ancestors: names.slice(1, -1),
    message:
      typeof message === 'string' ? message : message === undefined && thrown instanceof Error ? '' : toJson(thrown),
    origin: originOf(thrown),
    place: placeOf(thrown),
    suitePlaces: suitePlacesOf(thrown),
    isThrownBySolution: (config.masksSolution && isMadeBySolution(thrown)) || undefined,
    compared: isAssertion ? { expected: encode(expected, false), got: encode(actual, false) } : undefined,
  };
}

/** The engine reports some limits as errors. */
function limitBehind({ name, message, origin }: ThrownError): Limit | undefined {
  if (message.includes('Maximum call stack size exceeded')) return 'stack';
  const isTooBig = /^Invalid string length|allocation failed|maximum size exceeded|^Maximum BigInt size/.test(message);
  return name === 'RangeError' && origin === 'engine' && isTooBig ? 'memory' : undefined;
}

/** What it means for a case that something was thrown and not caught. */
export function outcomeOfThrow(thrown: unknown): Outcome {
  try {
    const ending = endingSoFar();
    if (ending) return ending;
    if (isEndOfInput(thrown)) return { kind: 'out-of-input', place: placeOf(thrown) };
    const error = describeError(thrown);
    const limit = limitBehind(error);
    if (limit) return { kind: 'stopped', limit, place: limit === 'stack' ? recursionPlaceOf(thrown) : undefined };
    return { kind: 'threw', error: { ...error, message: `${error.message}`.slice(0, LONGEST_MESSAGE) } };
  } catch {
    const error: ThrownError = {
      name: 'object',
      ancestors: [],
      message: 'something that cannot be read',
      origin: 'code',
    };
    return endingSoFar() ?? { kind: 'threw', error };
  }
}
