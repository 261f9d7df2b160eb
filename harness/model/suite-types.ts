// What the type checker is given of a suite, and what it finds with a student's types.
import type { Wanted } from './needs.js';
import type { SourceExcerpt } from './results.js';
import type { SourceFile } from './submission.js';
import type { Vagueness } from './vagueness.js';

/** A suite that checks types. Its source is compiled again with each submission. */
export interface SuiteTypes {
  /** The suite, and then its helpers. */
  files: SourceFile[];
  /** Whether every type error counts, and not only those of assertions. */
  isStrict: boolean;
  /** What the suite imports from each file of the solution. Without this, it imports the student's files as they are. */
  facades?: { file: string; exports: [name: string, wanted: Wanted][] }[];
  /** The types of the solution that its checks depend on. Students write them, so a kit must have them. */
  names: Wanted[];
  /** What the reference gave for each type and expression that an assertion is about, in the order of the source. */
  subjects: SeenType[];
  /** The statements that have a type error with the reference too, each as its file and position. */
  excused: string[];
}

export interface SeenType {
  /** As the compiler prints it. */
  printed: string;
  vagueness?: Vagueness;
}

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
