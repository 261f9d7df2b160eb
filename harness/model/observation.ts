import type { Case } from './case.js';
import type { Place } from './problem.js';
import type { RecordedTrace } from './trace.js';
import type { Value } from './value.js';

/** `waiting` is a promise that nothing can settle any more; `size` is a result past `VALUE_LIMITS`. */
export type Limit = 'steps' | 'cpu' | 'memory' | 'stack' | 'output' | 'size' | 'waiting';

export interface Limits {
  steps: number;
  memoryMb: number;
  outputKb: number;
}

export interface ThrownError {
  /** The error's class, or `typeof` for a thrown value that is no error. */
  name: string;
  /** The classes that it extends, nearest first. */
  ancestors: string[];
  message: string;
  /** Who made it: a `throw` or `assert` in code, the JavaScript engine, or the sandbox (a refused module). */
  origin: 'code' | 'engine' | 'sandbox';
  place?: Place;
  /** The lines of an instructor's suite that were running when it was made, innermost first. */
  suitePlaces?: Place[];
  /** Whether it was made in the solution's own code, and not in something that this called. */
  isThrownBySolution?: true;
  /** What a failed assertion compared. */
  compared?: { expected: Value; got: Value };
}

export type Outcome =
  /** A program that ends, by itself, by `process.exit(0)` or at the end of its input, has returned `undefined`. */
  | { kind: 'returned'; value: Value }
  | { kind: 'threw'; error: ThrownError }
  | { kind: 'exited'; code: number }
  /** A function or method asked for more input than its case has. */
  | { kind: 'out-of-input'; place?: Place }
  | { kind: 'stopped'; limit: Limit; place?: Place }
  /** The subject, a member of it, or a name that the test's code uses does not exist. */
  | { kind: 'missing'; name: string };

/** An array or object of a result that is also in an argument, or in another place of the result. */
export interface SharedPart {
  /** Its place in the result, with `[i]` for any item: `.rows[i]`, or nothing for the result itself. */
  path: string;
  with: 'argument' | 'result';
  isArray: boolean;
}

/** What is known of a returned value besides its contents. */
export interface ResultForm {
  /** Whether the call returned a promise. The outcome is then what the promise gave. */
  isPromise?: true;
  /** Looked for only under `compare.fresh`. */
  shared?: SharedPart[];
}

/** What the constructor, or one action, did in a class's case. */
export interface Moment extends ResultForm {
  outcome: Outcome;
  /** The question's `observe` members, read afterwards. */
  observed: [member: string, outcome: Outcome][];
  /** The length of the printed text by then. */
  printedLength: number;
  argsAfter?: Value[];
}

/** Everything that one case was seen to do. */
export interface Observation extends ResultForm {
  /** In a class's case: `undefined` returned, unless something ended the case early. */
  outcome: Outcome;
  /** What the subject printed, with prompts and echoed answers. */
  printed: string;
  /** The spans of `printed` that are echoed answers, each with its line break. */
  echoes?: [start: number, end: number][];
  /** In a `code` case: the spans of `printed` that the solution printed, and not the test's own code. */
  printedBySolution?: [start: number, end: number][];
  /** A function's arguments after the call, where the call changed any. */
  argsAfter?: Value[];
  /** The arguments before the call, with expressions evaluated. Set together with `argsAfter`. */
  argsBefore?: Value[];
  /** Whether the function returned one of its own arguments. */
  returnedArgument?: true;
  /** The files that were written (text) or removed (null). */
  written?: Record<string, string | null>;
  /** In a class's case: the constructor, then each action that was reached. */
  moments?: Moment[];
  /** Whether it asked a question after its input had ended. */
  ranOutOfInput?: true;
  /** The same call made again in the state that the first one left. */
  second?: Observation;
  steps: number;
  /** The ids of the branches that were taken, where the reference was asked for them. */
  branches?: number[];
  /** Set where a trace was asked for. */
  trace?: RecordedTrace;
}

/** An observed case is an input together with what the reference did on it. */
export interface ObservedCase {
  input: Case;
  expected: Observation;
}

/** How often each distinct observation came up in many runs of one case. `steps` is 0 in these. */
export type Tally = [observation: Observation, count: number][];

/** The limit that stopped a case. It calls no array method, since in the realm a student may have replaced those. */
export function exceededLimit({ outcome, moments, second }: Observation): Limit | undefined {
  if (outcome.kind === 'stopped') return outcome.limit;
  for (let index = 0; moments && index < moments.length; index++) {
    const ending = moments[index]?.outcome;
    if (ending?.kind === 'stopped') return ending.limit;
  }
  return second && exceededLimit(second);
}

/** Limits that depend on the machine, and are slow to reach. */
export function isMachineLimit(limit: Limit | undefined): boolean {
  return limit === 'cpu' || limit === 'memory' || limit === 'stack';
}
