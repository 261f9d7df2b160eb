import type { Value } from './value.js';

/** One thing done to an instance in a class's case. */
export type Action =
  { kind: 'call'; method: string; args: Value[] } | { kind: 'get'; member: string } | { kind: 'wait'; ms: number };

export type Call =
  | { kind: 'function'; args: Value[] }
  | { kind: 'code'; code: string }
  | { kind: 'class'; args: Value[]; actions: Action[] }
  | { kind: 'program' }
  /** One test of a suite. It is run with all the others of its file, or of the block that `describe` names. */
  | { kind: 'suite'; file: string; describe?: string; name: string; position?: { index: number; of: number } };

export type ClassCall = Extract<Call, { kind: 'class' }>;

/** Where a test's cases come from, as a report names it. */
export type TestKind = 'example' | 'fixed' | 'random' | 'suite' | 'bug';

/** One input. */
export interface Case {
  call: Call;
  stdin?: string;
  files?: Record<string, string>;
  /** Seeds `Math.random` and `random` alike. */
  seed: number;
}

/** Where a generator's draws come from: a seeded stream, or the record of an earlier draw. */
export type DrawSource =
  | { kind: 'stream'; key: string; /** Which round of boundary values to prefer, if any. */ boundary?: number }
  | { kind: 'tape'; tape: number[] };

/** What a generator of the reference folder gave for one source: the test that it returned, as a value. */
export type Generated = { kind: 'generated'; test: Value; tape: number[] } | { kind: 'failed'; message: string };
