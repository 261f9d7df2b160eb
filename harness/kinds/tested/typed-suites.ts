// Joins the type checks of suites to the built-in runner.
import type { ReadSuiteTypes } from '../../compile/types/read-suite-types.js';
import type { TestedPlan } from '../../model/plan.js';
import type { SourceFile } from '../../model/submission.js';
import type { CheckedSuite } from '../../model/checked-suite.js';
import type { Surface } from '../../model/suite.js';
import type { PlanRuntime, SubmissionRun } from '../plan-runtime.js';
import { checkTypes } from '../suite-types.js';

/** What the type checker found with one submission, by the file of each suite that checks types. */
export type CheckedSuites = Map<string, CheckedSuite>;

export function readTypes(
  { pools, compiledReference }: PlanRuntime,
  files: SourceFile[],
  surfaces: Surface[],
  file: string,
): Promise<ReadSuiteTypes> {
  const { settings, solutionFiles, typeErrors } = compiledReference;
  return pools.compiler.run('readSuiteTypes', {
    files,
    settings,
    solutionFiles,
    surfaces,
    file,
    isStrict: typeErrors === 'fail',
  });
}

/** Several questions may take their tests from one file, which is checked only once. */
export async function checkSuites(questions: TestedPlan[], { files, runtime }: SubmissionRun): Promise<CheckedSuites> {
  const { settings, starter } = runtime.compiledReference;
  const checked: CheckedSuites = new Map();
  for (const { file, types: suite } of questions.flatMap(({ suites }) => suites)) {
    if (suite && !checked.has(file))
      checked.set(file, await checkTypes(runtime.pools.compiler, { files, settings, starter, suite }));
  }
  return checked;
}
