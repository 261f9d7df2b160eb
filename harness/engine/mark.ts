// The one unit of work: it compiles a submission, and has each kind of question mark its own questions.
import { type Compiler, TooComplexError } from '../compile/compiler.js';
import type { StaticAnalysis } from '../compile/static-analysis.js';
import type { CompiledSubmission, SubmissionTask } from '../compile/submission.js';
import { isCompiledInProject, kindOf } from '../kinds/index.js';
import type { Explained } from '../kinds/kind.js';
import type { PlanRuntime, SubmissionRun } from '../kinds/plan-runtime.js';
import { faultResult, settledResult } from '../kinds/results.js';
import type { CustomInput, CustomRun } from '../model/custom-run.js';
import { groupBy } from '../model/group-by.js';
import type { Requirements } from '../model/needs.js';
import type { CompiledReference, Plan, PlannedQuestion } from '../model/plan.js';
import { InputError } from '../model/problem.js';
import type { Diagnostic, MarkedSubmission, QuestionResult } from '../model/results.js';
import type { SourceFile, Submission } from '../model/submission.js';
import { Sandbox } from '../realm/sandbox.js';

interface MarkOptions {
  /** Only the questions with these ids. */
  questions?: string[];
  signal?: AbortSignal;
}

const nothingCompiled = (): CompiledSubmission => ({
  modules: [],
  diagnostics: [],
  analyses: [],
  scope: [],
  stalled: false,
});

export async function mark(
  runtime: PlanRuntime,
  plan: Plan,
  submission: Submission,
  options: MarkOptions = {},
): Promise<MarkedSubmission> {
  const questions = plan.questions.filter(({ id }) => options.questions?.includes(id) ?? true);
  const unmarked = (resultOf: (question: PlannedQuestion) => QuestionResult): MarkedSubmission =>
    asStored({ diagnostics: [], questions: questions.map(resultOf) });
  if (submission.refusal !== undefined) return unmarked((question) => refusedResult(question, submission));
  try {
    return await withSubmissionRun(runtime, submission, questions, options, async (run) => {
      const results = new Map<string, QuestionResult>();
      for (const [kind, ofKind] of groupBy(questions, kindOf)) {
        const marked = await kind
          .mark(ofKind, run)
          .catch((error: unknown) => ofKind.map((one) => faultResult(one, error)));
        for (const result of marked) results.set(result.id, result);
      }
      return asStored({
        diagnostics: run.compiled.diagnostics,
        questions: questions.map(({ id }) => results.get(id)!),
      });
    });
  } catch (error) {
    return unmarked((question) => uncompiledResult(question, error));
  }
}

/** Marks one question, and reports every one of its cases. */
export async function explain(
  runtime: PlanRuntime,
  submission: Submission,
  question: PlannedQuestion,
): Promise<Explained> {
  if (submission.refusal !== undefined) return { result: refusedResult(question, submission), cases: [] };
  const kind = kindOf(question);
  const explained = withSubmissionRun(runtime, submission, [question], {}, async (run): Promise<Explained> =>
    kind.explain ? kind.explain(question, run) : { result: (await kind.mark([question], run))[0]!, cases: [] },
  );
  return asStored(
    await explained.catch((error: unknown) => ({ result: uncompiledResult(question, error), cases: [] })),
  );
}

/** Runs a submission on the student's own call or input. */
export async function runCustom(
  runtime: PlanRuntime,
  submission: Submission,
  question: PlannedQuestion,
  { input, signal }: { input: CustomInput; signal?: AbortSignal },
): Promise<CustomRun> {
  const { customRun } = kindOf(question);
  if (!customRun) throw new InputError(`The question "${question.id}" has nothing to run. Use Precheck.`);
  return withSubmissionRun(runtime, submission, [question], { signal }, (run) => customRun.run(question, run, input));
}

/** Whether the submissions are projects that only their own tools compile. */
function isLeftToOwnTools({ projectFiles, solutionFiles }: CompiledReference): boolean {
  return projectFiles !== undefined && solutionFiles.length === 0;
}

/** The syntax and type errors that marking would report, for an editor to show. It runs no code. */
export async function diagnose(
  compiler: Compiler,
  plan: CompiledReference,
  files: SourceFile[],
): Promise<{ diagnostics: Diagnostic[]; checksTypes: boolean }> {
  const checksTypes = !isLeftToOwnTools(plan);
  const { diagnostics } = await compile(compiler, plan, files, { needs: [], withColumns: true, checksTypes });
  return { diagnostics: checksTypes ? diagnostics : diagnostics.filter(({ kind }) => kind === 'syntax'), checksTypes };
}

/** Compiles the files, gives `work` its turn with a sandbox, and ends the sandbox once `work` is done. */
async function withSubmissionRun<Result>(
  runtime: PlanRuntime,
  submission: Submission,
  questions: PlannedQuestion[],
  { signal }: MarkOptions,
  work: (run: SubmissionRun) => Promise<Result>,
): Promise<Result> {
  const { launcher, inTurn = (run) => run() } = runtime.pools;
  const files = submission.files.filter(({ base64 }) => base64 === undefined);
  const binaryFiles = submission.files.flatMap(({ path, base64 }) => (base64 === undefined ? [] : { path, base64 }));
  const needs = questions.flatMap(({ need }) => need ?? []);
  const sandbox = new Sandbox(launcher, signal);
  try {
    const { compiledReference, pools } = runtime;
    const compiled =
      isLeftToOwnTools(compiledReference) && needs.length === 0
        ? nothingCompiled()
        : await compile(pools.compiler, compiledReference, files, { needs });
    const analysisOf = (need: Requirements): StaticAnalysis => compiled.analyses[needs.indexOf(need)]!;
    return await inTurn(() => work({ runtime, files, binaryFiles, signal, compiled, sandbox, analysisOf }), signal);
  } finally {
    // The result does not wait for the process to end. Closing the engine does.
    void sandbox.close();
  }
}

async function compile(
  compiler: Compiler,
  compiledReference: CompiledReference,
  all: SourceFile[],
  { needs, withColumns, checksTypes = true }: Pick<SubmissionTask, 'needs' | 'withColumns'> & { checksTypes?: boolean },
): Promise<CompiledSubmission> {
  const { settings, starter, solutionFiles, solutionNames, typeErrors, projectFiles } = compiledReference;
  const files = projectFiles ? all.filter(isCompiledInProject) : all;
  const task = {
    files,
    needs,
    withColumns,
    settings,
    starter,
    solution: { files: solutionFiles, names: solutionNames },
  };
  return compiler
    .run('compileSubmission', { ...task, types: checksTypes ? typeErrors : 'skip' })
    .catch((error: unknown) => {
      if (error instanceof TooComplexError) return compiler.run('compileSubmission', { ...task, types: 'skip' });
      throw error;
    });
}

function refusedResult(question: PlannedQuestion, { refusal }: Submission): QuestionResult {
  return settledResult(question, 'missing', { message: refusal });
}

/** The result for a submission that could not be compiled or run at all. */
function uncompiledResult(question: PlannedQuestion, error: unknown): QuestionResult {
  if (kindOf(question).isMarkedByHand) return settledResult(question, 'manual');
  if (!(error instanceof TooComplexError)) return faultResult(question, error);
  return { ...settledResult(question, 'compile-error', { message: error.message }), unrepeatable: true };
}

/** Results are stored, cached and queued as JSON. Passing through it here makes them the same whichever way they came. */
function asStored<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}
