import type { Value } from '../model/value.js';

/** One level down. Both numbers are indexes into `childrenOf`, absent on a side that lacks the part. */
export interface PathStep {
  /** `item` is of a collection whose order is free. */
  kind: 'index' | 'item' | 'field' | 'key';
  expected?: number;
  got?: number;
}

/** Two values that differ: in themselves, or at `step`, where `inner` goes on if both have that part. */
export interface Difference {
  expected: Value;
  got: Value;
  step?: PathStep;
  inner?: Difference;
}

/**
 * Work that yields each pair of parts that it needs compared, and is told how they differ. Values nest deeper than the
 * call stack would let such work call itself.
 */
export type Comparing<ResultForm = Difference | undefined> = Generator<
  [expected: Value, got: Value],
  ResultForm,
  Difference | undefined
>;
