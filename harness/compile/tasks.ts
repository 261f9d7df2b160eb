import { compileBugs, readBugs } from './bugs.js';
import { compileDriverScript, compileTerminalDriver } from './driver.js';
import { joinAnswers } from './join-answers.js';
import { plantBugs } from './mutants.js';
import { findMutationScopes } from './mutants/scope.js';
import type { Packages } from './packages.js';
import { compilePageScripts } from './page-script.js';
import { limitRecursion } from './recursion-limit.js';
import { readPackageTypes } from './package-types.js';
import { compileSnippets, extractFromReference, outlineReference, readSignatures } from './reference.js';
import { readResultTypes } from './result-types.js';
import { reviewRuleWords } from './rule-words.js';
import { publicSetup, publicSuites, publicView } from './starter/public-code.js';
import { writeStubs } from './starter/write-stubs.js';
import { compileSubmission, compileWithOverride } from './submission.js';
import { findGaps } from './suite-gaps.js';
import { compileSuite } from './suite.js';
import { compileTraced } from './trace.js';
import { findUnwritten } from './unwritten.js';
import { checkSuiteTypes } from './types/check-suite-types.js';
import { observeTypeTests } from './types/observe-type-tests.js';
import { readSuiteTypes } from './types/read-suite-types.js';
import { readTypeTests } from './types/type-test-source.js';

async function readPackages(task: { courseDir: string; names: string[] }): Promise<Packages> {
  return (await import('./packages.js')).readPackages(task.courseDir, task.names);
}

/** All that a compiler process can be asked. Each takes and gives plain JSON. */
export const tasks = {
  checkSuiteTypes,
  compileWithOverride,
  compileBugs,
  compileDriverScript,
  compilePageScripts,
  compileSnippets,
  compileSubmission,
  compileSuite,
  compileTerminalDriver,
  compileTraced,
  findGaps,
  findMutationScopes,
  findUnwritten,
  extractFromReference,
  joinAnswers,
  limitRecursion,
  observeTypeTests,
  outlineReference,
  plantBugs,
  publicSetup,
  publicSuites,
  publicView,
  readBugs,
  readPackages,
  readPackageTypes,
  readResultTypes,
  readSignatures,
  readSuiteTypes,
  readTypeTests,
  reviewRuleWords,
  writeStubs,
};

export type Tasks = typeof tasks;

export interface TaskRequest {
  name: keyof Tasks;
  input: unknown;
}

/** `overflow`: the code is nested too deeply for the compiler's stack. */
export type TaskReply = { kind: 'done'; output: unknown } | { kind: 'overflow' } | { kind: 'failed'; message: string };
