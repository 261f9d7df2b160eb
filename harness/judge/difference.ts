import type { Value } from '../model/value.js';

/**
 * A step goes one level into both values. Each number indexes `childrenOf`, and is absent if that side lacks the part.
 */
export interface PathStep {
  /** `item` is for a collection whose order does not matter. */
  kind: 'index' | 'item' | 'field' | 'key';
  expected?: number;
  got?: number;
}

/** Two values differ either as a whole or at `step`. If both have that part, `inner` says how the parts differ. */
export interface Difference {
  expected: Value;
  got: Value;
  step?: PathStep;
  inner?: Difference;
}

/**
 * A comparison yields each pair of parts that it needs compared, and is sent their difference. It is a generator
 * because values can nest too deeply for recursion.
 */
export type Comparing<ResultForm = Difference | undefined> = Generator<
  [expected: Value, got: Value],
  ResultForm,
  Difference | undefined
>;
