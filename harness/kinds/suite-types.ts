// Type assertions in suites, for the built-in runner and for a real one. A test passes if it both runs and compiles.
import { type Compiler, TooComplexError } from '../compile/compiler.js';
import type { SourceTask } from '../compile/codebase.js';
import type { ReadSuiteTypes } from '../compile/types/read-suite-types.js';
import { SUITE_PASSES } from '../judge/endings.js';
import type { Warning } from '../model/plan.js';
import type { Problem } from '../model/problem.js';
import type { CaseReport, FailureStatus } from '../model/results.js';
import type { Assignment } from '../model/spec.js';
import type { SourceFile } from '../model/submission.js';
import { type CheckedSuite, typeFailureOf } from '../model/checked-suite.js';
import type { SuiteTypes } from '../model/suite.js';
import { inReferenceFolder } from './results.js';

/** What the instructor must know of a suite's types. A failure matters only in the tests with these names, and not in a skipped one. */
export function reviewTypes(
  assignment: Assignment,
  { onReference, warnings }: ReadSuiteTypes,
  names: string[],
): { problems: Problem[]; warnings: Warning[] } {
  const failures = new Set(names.flatMap((name) => typeFailureOf(name, onReference) ?? []));
  return {
    problems: [...failures].map(({ failingLine: { file, line }, message }) =>
      inReferenceFolder(assignment, { place: { file, line }, message }),
    ),
    warnings: warnings.map((warning) => ({ ...warning, ...inReferenceFolder(assignment, warning) })),
  };
}

export function checkTypes(
  compiler: Compiler,
  task: SourceTask & { starter: SourceFile[]; suite: SuiteTypes },
): Promise<CheckedSuite> {
  return compiler.run('checkSuiteTypes', task).catch((error: unknown) => {
    if (!(error instanceof TooComplexError)) throw error;
    return { declarations: [], failures: [], isStalled: true };
  });
}

/** How a test that passed when it ran fails for its types, if it does. */
export function typeVerdict(
  name: string,
  checked: CheckedSuite | undefined,
): { status: FailureStatus; report: CaseReport } | undefined {
  if (checked?.isStalled) {
    const message = 'The types in your code take the compiler too long to check. Simplify them.';
    return {
      status: 'limit-exceeded',
      report: { call: name, aspect: 'error', expected: SUITE_PASSES, got: 'too much for the compiler', message },
    };
  }
  const failure = checked && typeFailureOf(name, checked);
  if (!failure) return undefined;
  const { failingLine, message, expected = 'compiles', got = 'a type error' } = failure;
  return { status: 'wrong', report: { call: name, aspect: 'returned', expected, got, message, failingLine } };
}
