// A vitest or Jest file, compiled and run.
import type { Wanted } from './needs.js';
import type { Outcome } from './observation.js';
import type { CompiledModule } from './program.js';
import type { SourceFile } from './submission.js';
import type { RecordedTrace } from './trace.js';
import type { Vagueness } from './vagueness.js';

/** How often a test may ask to be tried again. */
export const MOST_RETRIES = 10;

/** What a suite can import from one file of the solution. The export `''` is `module.exports` itself. */
export interface Surface {
  file: string;
  exports: [name: string, wanted: Wanted][];
}

export interface CompiledSuite {
  /** The file as the question names it. */
  file: string;
  /** The file's own module first, and then its helpers. */
  modules: CompiledModule[];
  /** The names of built-in members that the suite or the reference replaces, and that must therefore stay open. */
  patches: string[];
  usesAssert: boolean;
  /** Set if the suite checks types. */
  types?: SuiteTypes;
  /** These are never sent to a sandbox. A kit of an older version has none. */
  testTexts?: TestText[];
}

/** The source of one `it` or `test` in a suite's own file. */
export interface TestText {
  /** The name of the block that holds it. */
  block: string;
  firstLine: number;
  lines: string[];
}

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

export interface SuiteTestRun {
  /** With the titles of the blocks around it. */
  name: string;
  line?: number;
  /** Absent where the file skips the test. */
  outcome?: Outcome;
  steps: number;
  assertions: number;
  /** What a test that failed had printed. */
  printed?: string;
  /** Set for the test that a trace was asked for. */
  trace?: RecordedTrace;
}

export interface SuiteRun {
  /** What kept the file's tests from being collected. */
  failure?: Outcome;
  tests: SuiteTestRun[];
  /** The run ended early, as it was asked to. */
  isCutShort?: true;
}

/** Tests may share a name, so a repeated name gets a number to make its key unique. */
export function testKeys(tests: { name: string }[]): string[] {
  const counts = new Map<string, number>();
  return tests.map(({ name }) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} (${count})`;
  });
}

/** The name of the block that a suite entry picks. Like a test's name, it has " > " between its titles. */
export function blockName(describe: string | string[] | undefined): string | undefined {
  return Array.isArray(describe) ? describe.join(' > ') : describe;
}

/** Whether the test or block of this name is `block`, or lies in it. Without a block, everything does. */
export function isWithin(name: string, block: string | undefined): boolean {
  return block === undefined || `${name} > `.startsWith(`${block} > `);
}
