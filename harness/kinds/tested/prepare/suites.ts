// Compiles a question's suites, and finds their tests by running them on the reference.
import { caseSeed } from '../../../cases/seeds.js';
import { showOutcome } from '../../../judge/endings.js';
import type { Outcome } from '../../../model/observation.js';
import type { PlannedCase, PlannedTest, Warning } from '../../../model/plan.js';
import { InputError, type Problem } from '../../../model/problem.js';
import type { Assignment, SuiteTest, Test, TestedQuestion } from '../../../model/spec.js';
import { blockName, type CompiledSuite, type SuiteRun, testKeys } from '../../../model/suite.js';
import { REFERENCE_LIMITS } from '../../budgets.js';
import type { PrepareContext } from '../../kind.js';
import { inReferenceFolder } from '../../results.js';
import { reviewTypes } from '../../suite-types.js';
import type { LiveReference } from '../live-reference.js';
import { readTypes } from '../typed-suites.js';
import { adviceOnGaps, adviceOnRefusals } from './runner-advice.js';

const suitesOf = ({ tests }: TestedQuestion): SuiteTest[] => tests.filter((test) => test.kind === 'suite');

export async function compileSuites(
  question: TestedQuestion,
  { assignment, compiledReference, referenceIndex, runtime }: PrepareContext,
): Promise<{ suites: CompiledSuite[]; mentions: string[] }> {
  const { settings } = compiledReference;
  const task = { files: assignment.reference, surfaces: referenceIndex.surfaces, settings, owner: 'test' as const };
  const compiled = await Promise.all(
    suitesOf(question).map(({ file, describe }) =>
      runtime.pools.compiler.run('compileSuite', { ...task, file, describe: blockName(describe) }),
    ),
  );
  const problems = compiled.flatMap(({ unsupported }) => unsupported).map((one) => inReferenceFolder(assignment, one));
  if (problems.length > 0) throw new InputError([...problems, adviceOnRefusals(assignment)]);
  return {
    suites: [...new Map(compiled.map(({ suite }) => [suite.file, suite])).values()],
    mentions: compiled.flatMap(({ wanted }) => wanted.map(({ name }) => name)),
  };
}

function whyNoTestRuns({ file, describe }: SuiteTest, skipped: SuiteRun['tests']): string {
  const block = describe === undefined ? '' : ` under the describe ${JSON.stringify(describe)}`;
  if (skipped.length > 0)
    return `Every test of "${file}"${block} is skipped. Switch on those that should count: remove ".skip", or the "x" of "xit".`;
  const advice = 'Check the title. For a nested block, list the titles from the outside in, as in ["outer", "inner"].';
  return `"${file}" has no test to run${block}. ${describe === undefined ? 'Add one.' : advice}`;
}

function failuresIn(file: string, { failure, tests }: SuiteRun): Problem[] {
  const failed = (what: string, outcome: Outcome, line?: number): Problem => {
    const thrownAt = outcome.kind === 'threw' ? outcome.error.place : undefined;
    // The sandbox's refusal of a module ends with advice for students.
    const cause = showOutcome(outcome).replace(/\. You can use your own files.*|\.$/s, '');
    return { place: thrownAt?.file === file ? thrownAt : { file, line }, message: `${what}: ${cause}.` };
  };
  if (failure) return [failed('This suite cannot be loaded', failure)];
  return tests.flatMap(({ name, line, outcome }) =>
    outcome && outcome.kind !== 'returned' ? failed(`The test "${name}" fails on the reference`, outcome, line) : [],
  );
}

async function problemsOf(test: SuiteTest, run: SuiteRun, context: PrepareContext): Promise<Problem[]> {
  const { assignment, compiledReference, runtime } = context;
  const failures = failuresIn(test.file, run).map((problem) => inReferenceFolder(assignment, problem));
  if (failures.length === 0)
    return run.tests.some(({ outcome }) => outcome)
      ? []
      : [{ place: test.place, message: whyNoTestRuns(test, run.tests) }];
  const task = { files: assignment.reference, suites: [test.file], settings: compiledReference.settings };
  const advice = adviceOnGaps(assignment, await runtime.pools.compiler.run('findGaps', task));
  if (advice.length > 0) return [...failures, ...advice];
  return failures.map(({ place, message }) => ({ place, message: `${message} Mend the suite or the reference.` }));
}

/** Students see the names of hidden tests. A title that is written in no file was made from values, as `.each` does. */
function titleWarnings({ file, example, display }: SuiteTest, { tests }: SuiteRun, assignment: Assignment): Problem[] {
  if (example || display === 'show') return [];
  const plain = (text: string): string => text.replace(/[^\p{L}\d]/gu, '');
  const written = plain(assignment.reference.map(({ text }) => text).join());
  const filled = tests.find(
    ({ name, outcome }) => outcome && name.split(' > ').some((title) => !written.includes(plain(title))),
  );
  if (!filled) return [];
  const message = `Students see the names of hidden tests, and "${filled.name}" is made from a test's values. If those are secret, give it a fixed title.`;
  return [inReferenceFolder(assignment, { place: { file, line: filled.line }, message })];
}

/** A test that the suite skips is left out: it is neither passed nor failed. */
export async function observeSuites(
  question: TestedQuestion,
  context: PrepareContext,
  reference: LiveReference,
): Promise<{ found: Map<Test, { cases: PlannedCase[] }>; warnings: Problem[] }> {
  const { assignment } = context;
  const warnings: Problem[] = [];
  const found = new Map<Test, { cases: PlannedCase[] }>();
  const problems: Problem[] = [];
  for (const test of suitesOf(question)) {
    const [file, describe] = [test.file, blockName(test.describe)];
    const seed = caseSeed(assignment.seed, question.id, question.tests.indexOf(test), 0);
    const run = await reference.runner.runSuite({ file, describe }, [
      { steps: question.limits.steps ?? REFERENCE_LIMITS.steps, input: { seed } },
    ]);
    problems.push(...(await problemsOf(test, run, context)));
    const cases = testKeys(run.tests).flatMap((name, index): PlannedCase[] => {
      const { outcome, steps = 0 } = run.tests[index] ?? {};
      const position = { index, of: run.tests.length };
      const input = { call: { kind: 'suite' as const, file, describe, name, position }, seed };
      return outcome ? [{ input, expected: { outcome, printed: '', steps }, tape: [] }] : [];
    });
    found.set(test, { cases });
    warnings.push(...titleWarnings(test, run, assignment));
    const skipped = run.tests.filter(({ outcome }) => !outcome);
    if (skipped.length === 0) continue;
    const message = `This suite skips ${skipped.length} of its ${run.tests.length} tests, so they earn no mark and catch nothing. Turn on those that should count.`;
    warnings.push(inReferenceFolder(assignment, { place: { file, line: skipped[0]?.line }, message }));
  }
  if (problems.length > 0) throw new InputError(problems);
  return { found, warnings };
}

/** The question's suites with their type checks. `tests` are those that the reference ran. */
export async function withTypeChecks(
  suites: CompiledSuite[],
  tests: PlannedTest[],
  { assignment, referenceIndex, runtime }: PrepareContext,
): Promise<{ suites: CompiledSuite[]; warnings: Warning[] }> {
  const calls = tests.flatMap(({ cases }) => cases.map(({ input }) => input.call));
  const all = await Promise.all(
    suites.map(async (suite) => {
      const read = await readTypes(runtime, assignment.reference, referenceIndex.surfaces, suite.file);
      const names = calls.flatMap((call) => (call.kind === 'suite' && call.file === suite.file ? call.name : []));
      return { suite: { ...suite, types: read.types }, ...reviewTypes(assignment, read, names) };
    }),
  );
  const problems = all.flatMap((one) => one.problems);
  if (problems.length > 0) throw new InputError(problems);
  return {
    suites: all.map(({ suite }) => suite),
    warnings: all.flatMap(({ warnings }) => warnings),
  };
}
