// The processes and compiled code that a kind of question works with.
import type { Compiler } from '../compile/compiler.js';
import type { StaticAnalysis } from '../compile/static-analysis.js';
import type { CompiledSubmission } from '../compile/submission.js';
import type { ProjectLauncher } from '../isolate/project-launcher.js';
import type { Requirements } from '../model/needs.js';
import type { CompiledReference } from '../model/plan.js';
import type { BinaryFile, SourceFile } from '../model/submission.js';
import type { Launcher } from '../realm/launcher.js';
import { Sandbox } from '../realm/sandbox.js';

export interface Closable {
  close(): Promise<void>;
}

export interface ProcessPools {
  compiler: Compiler;
  launcher: Launcher;
  /** Starts real test runners. */
  projects: ProjectLauncher;
  /** Gives a resource, such as a browser, that is opened on first use and closed with the engine. */
  shared<Resource extends Closable>(key: string, open: () => Resource): Resource;
  /** Makes a submission that is compiled wait until there is room to run it. */
  inTurn?<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

/** What stays alive between the submissions of one plan. */
export class PlanRuntime {
  /** The instructor's code runs here, and no student's code ever does. It starts when it is first used. */
  readonly referenceSandbox: Sandbox;

  constructor(
    readonly pools: ProcessPools,
    readonly compiledReference: CompiledReference,
  ) {
    this.referenceSandbox = new Sandbox(pools.launcher);
  }

  /** Ends the reference's process. It starts again if it is needed. */
  closeSandbox(): Promise<void> {
    return this.referenceSandbox.close();
  }
}

/** One submission while it is being marked. */
export interface SubmissionRun {
  runtime: PlanRuntime;
  /** The text files. */
  files: SourceFile[];
  /** Only a project has any. */
  binaryFiles: BinaryFile[];
  /** It is aborted if the marking is cancelled. */
  signal?: AbortSignal;
  compiled: CompiledSubmission;
  /** The process for this submission's code alone. */
  sandbox: Sandbox;
  /** What the compiler found out about the code that a question needs. */
  analysisOf(need: Requirements): StaticAnalysis;
}
