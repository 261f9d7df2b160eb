// One submission while it is being marked: its compiled code and its sandbox.
import { TooComplexError } from '../compile/compiler.js';
import type { StaticAnalysis } from '../compile/static-analysis.js';
import type { CompiledSubmission } from '../compile/submission.js';
import type { Requirements } from '../model/needs.js';
import type { TestedPlan } from '../model/plan.js';
import type { SourceFile } from '../model/submission.js';
import { Sandbox } from '../realm/sandbox.js';
import { type Code, Runner } from './tested/runner.js';
import type { QuestionRun } from './tested/judge-cases.js';
import type { PlanRuntime } from './plan-runtime.js';

export class SubmissionRun {
  private readonly questionRuns = new Map<TestedPlan, QuestionRun>();

  private constructor(
    readonly runtime: PlanRuntime,
    readonly files: SourceFile[],
    readonly sandbox: Sandbox,
    readonly compiled: CompiledSubmission,
    private readonly needs: Requirements[],
  ) {}

  /** Compiles the files while their sandbox starts, and ends it once `work` is done. */
  static async examine<Result>(
    runtime: PlanRuntime,
    submission: { files: SourceFile[]; needs: Requirements[]; checksTypes: boolean; signal?: AbortSignal },
    work: (candidate: SubmissionRun) => Promise<Result>,
  ): Promise<Result> {
    const { files, needs, checksTypes, signal } = submission;
    const { compiler, launcher, inTurn = (run) => run() } = runtime.pools;
    const { settings, starter, solutionFiles, solutionNames, typeErrors } = runtime.compiledReference;
    const task = { files, needs, settings, starter, solution: { files: solutionFiles, names: solutionNames } };
    const sandbox = new Sandbox(launcher, signal).warmUp();
    try {
      const compiled = await compiler
        .run('compileSubmission', { ...task, types: checksTypes ? typeErrors : 'skip' })
        .catch((error: unknown) => {
          if (error instanceof TooComplexError) return compiler.run('compileSubmission', { ...task, types: 'skip' });
          throw error;
        });
      return await inTurn(() => work(new SubmissionRun(runtime, files, sandbox, compiled, needs)), signal);
    } finally {
      await sandbox.close();
    }
  }

  analysisOf({ need }: TestedPlan): StaticAnalysis {
    return this.compiled.analyses[this.needs.indexOf(need)] as StaticAnalysis;
  }

  questionRun(question: TestedPlan): QuestionRun {
    const questionRun = this.questionRuns.get(question) ?? this.newExamination(question);
    this.questionRuns.set(question, questionRun);
    return questionRun;
  }

  private newExamination(question: TestedPlan, changes: Partial<Code> = {}): QuestionRun {
    const { modules, scope } = this.compiled;
    const analysis = this.analysisOf(question);
    const code = { modules, scope: [...scope, ...analysis.scope], program: analysis.program, ...changes };
    const tools = this.runtime.toolsFor(question);
    const context = { compiledReference: this.runtime.compiledReference, question, snippets: tools.snippets };
    const student = new Runner(this.sandbox, code, context, { comparesOutput: question.comparison.prints !== false });
    return { ...tools, question, student };
  }

  /** The same, with the reference's versions of the question's `uses` in place of the student's. */
  async borrowingExamination(question: TestedPlan): Promise<QuestionRun> {
    const { pools, compiledReference } = this.runtime;
    const { settings, starter } = compiledReference;
    const task = { files: this.files, settings, starter, uses: question.need.uses };
    const changed = await pools.compiler.run('compileWithOverride', task);
    const modules = this.compiled.modules.map((module) => changed.find(({ path }) => path === module.path) ?? module);
    return this.newExamination(question, { modules, loan: question.loan });
  }
}
