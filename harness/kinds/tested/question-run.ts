// Joins a question to the code that is run on it: the reference's, and a student's.
import type { StaticAnalysis } from '../../compile/static-analysis.js';
import type { CaseRun } from '../../judge/case-run.js';
import type { Observation } from '../../model/observation.js';
import type { PlannedCase, RunConfig, TestedPlan } from '../../model/plan.js';
import type { Snippet } from '../../model/program.js';
import type { Verdict } from '../../model/results.js';
import { drawingSteps, REFERENCE_LIMITS } from '../budgets.js';
import type { PlanRuntime, SubmissionRun } from '../plan-runtime.js';
import { LiveReference } from './live-reference.js';
import { type Code, Runner } from './runner.js';
import { Snippets } from './snippets.js';
import type { CheckedSuites } from './typed-suites.js';

interface QuestionTools {
  snippets: Snippets;
  /** A kit has no reference. */
  reference?: LiveReference;
  /** Runs the question's checker. A kit has it only if the checker is in a support file. */
  checker?: LiveReference;
}

interface ReferenceOptions {
  steps: number;
  callsTwice: boolean;
  comparesOutput: boolean;
  recordsBranches?: boolean;
  outputKb?: number;
}

/** One question, and one submission's code to try it on. */
export interface QuestionRun extends QuestionTools {
  question: TestedPlan;
  student: Runner;
  checkedSuites?: CheckedSuites;
  /** What the question's cases did, up to the first that passed a limit, once they have been run. */
  firstRun?: Observation[];
  /** What the same cases did when they were run one after another, without loading the code afresh. */
  firstSequence?: Observation[];
  /** For each case whose first samples have been taken, a digest of them. */
  firstSamples?: Map<PlannedCase, string>;
}

export interface JudgedCase {
  planned: PlannedCase;
  caseRun: CaseRun;
  /** Worked out when first read, since putting a failure into words is slow. */
  readonly verdict: Verdict;
}

/** One submission's answer to one question. */
export interface StudentAnswer {
  submission: SubmissionRun;
  question: TestedPlan;
  analysis: StaticAnalysis;
  /** The code as the student wrote it. */
  own: QuestionRun;
  /** The code with the reference's versions of the question's `uses` in place of the student's, once it is compiled. */
  overridden?: QuestionRun;
}

export function snippetsFor({ pools, compiledReference }: PlanRuntime, ready: Snippet[]): Snippets {
  return new Snippets(pools.compiler, compiledReference.settings, ready);
}

export function referenceFor(
  { compiledReference, referenceSandbox }: PlanRuntime,
  question: RunConfig,
  snippets: Snippets,
  { steps, callsTwice, outputKb = REFERENCE_LIMITS.outputKb, ...settings }: ReferenceOptions,
): LiveReference {
  const code = { ...(compiledReference.reference ?? { modules: [], scope: [] }), program: question.referenceProgram };
  const context = { compiledReference, question, snippets };
  const runner = new Runner(referenceSandbox, code, context, { ...settings, outputKb, showsSuites: true });
  return new LiveReference(runner, { steps, callsTwice });
}

/** A question's tools serve the whole class, and last as long as the plan's runtime. */
const knownTools = new WeakMap<PlanRuntime, WeakMap<TestedPlan, QuestionTools>>();

export function toolsFor(runtime: PlanRuntime, question: TestedPlan): QuestionTools {
  const known = knownTools.get(runtime) ?? new WeakMap<TestedPlan, QuestionTools>();
  const tools = known.get(question) ?? makeTools(runtime, question);
  knownTools.set(runtime, known.set(question, tools));
  return tools;
}

function makeTools(runtime: PlanRuntime, question: TestedPlan): QuestionTools {
  const { comparison, chance, limits } = question;
  const snippets = snippetsFor(runtime, question.snippets);
  const live = referenceFor(runtime, question, snippets, {
    steps: drawingSteps(
      question,
      casesOf(question).map(({ expected }) => expected),
    ),
    callsTwice: !chance,
    comparesOutput: comparison.prints !== false,
    outputKb: limits.outputKb,
  });
  const { reference, support } = runtime.compiledReference;
  const canCheck = reference || support.scope.some(([name]) => name === comparison.checker);
  return { snippets, reference: reference && live, checker: canCheck ? live : undefined };
}

export function casesOf({ tests }: Pick<TestedPlan, 'tests'>): PlannedCase[] {
  return tests.flatMap(({ cases }) => cases);
}

export function questionRunFor(
  { runtime, sandbox, compiled }: Pick<SubmissionRun, 'runtime' | 'sandbox' | 'compiled'>,
  question: TestedPlan,
  { scope, program }: StaticAnalysis,
  changes: Partial<Code> = {},
): QuestionRun {
  const tools = toolsFor(runtime, question);
  const code = { modules: compiled.modules, scope: [...compiled.scope, ...scope], program, ...changes };
  const context = { compiledReference: runtime.compiledReference, question, snippets: tools.snippets };
  const student = new Runner(sandbox, code, context, { comparesOutput: question.comparison.prints !== false });
  return { ...tools, question, student };
}

export function answerTo(question: TestedPlan, submission: SubmissionRun, checkedSuites: CheckedSuites): StudentAnswer {
  const analysis = submission.analysisOf(question.need);
  return { submission, question, analysis, own: { ...questionRunFor(submission, question, analysis), checkedSuites } };
}

export async function overriddenRun(answer: StudentAnswer): Promise<QuestionRun> {
  if (answer.overridden) return answer.overridden;
  const { submission, question, analysis } = answer;
  const { files, compiled, runtime } = submission;
  const { settings, starter } = runtime.compiledReference;
  const changed = await runtime.pools.compiler.run('compileWithOverride', {
    files,
    settings,
    starter,
    uses: question.need.uses,
  });
  const modules = compiled.modules.map((module) => changed.find(({ path }) => path === module.path) ?? module);
  const overridden = questionRunFor(submission, question, analysis, { modules, override: question.loan });
  return (answer.overridden = { ...overridden, checkedSuites: answer.own.checkedSuites });
}
