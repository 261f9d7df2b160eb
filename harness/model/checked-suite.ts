// What the type checker finds in a suite with a student's types, and which tests that costs.
import type { SourceExcerpt } from './results.js';

/** A call that declares one test, or several as `it.each` does. */
export interface TestDeclaration {
  /** A regular expression for the end of its tests' names. */
  pattern: string;
  /** How many characters of the pattern are written out in titles. */
  knownLength: number;
}

export interface TypeFailure {
  /** The statement that failed, in the suite or in a helper. */
  failingLine: SourceExcerpt;
  message: string;
  expected?: string;
  got?: string;
  /** The indexes of the declarations whose tests it fails. Without this, it fails every test of the suite. */
  declarations?: number[];
}

export interface CheckedSuite {
  declarations: TestDeclaration[];
  failures: TypeFailure[];
  /** The type checker was stopped, so nothing is known. */
  isStalled?: true;
}

/**
 * The first failure that costs a test. The checker knows a test by its place in the source, and a runner by its name,
 * so the test is taken to come from the declarations whose titles spell out most of that name.
 */
export function typeFailureOf(name: string, { declarations, failures }: CheckedSuite): TypeFailure | undefined {
  if (failures.length === 0) return undefined;
  const lengths = declarations.map(({ pattern, knownLength }) =>
    new RegExp(pattern, 's').test(name) ? knownLength : -1,
  );
  const longest = Math.max(0, ...lengths);
  return failures.find((failure) => failure.declarations?.some((index) => lengths[index] === longest) ?? true);
}
