// What stays alive between the submissions of one plan: the reference's sandbox, and what has been worked out in it.
import type { Compiler } from '../compile/compiler.js';
import type { RunConfig, CompiledReference, TestedPlan } from '../model/plan.js';
import type { Launcher } from '../realm/launcher.js';
import { Sandbox } from '../realm/sandbox.js';
import { drawingSteps, REFERENCE_LIMITS } from './budgets.js';
import { LiveReference } from './tested/live-reference.js';
import { Runner } from './tested/runner.js';
import { Snippets } from './tested/snippets.js';

export interface ProcessPools {
  compiler: Compiler;
  launcher: Launcher;
  /** Makes a submission that is compiled, and whose process has started, wait until there is room to run it. */
  inTurn?<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result>;
}

export interface Tools {
  snippets: Snippets;
  /** Absent in a kit. */
  reference?: LiveReference;
  /** What can run the question's checker. In a kit that is only a checker among the support files. */
  checker?: LiveReference;
}

interface ReferenceOptions {
  steps: number;
  callsTwice: boolean;
  comparesOutput: boolean;
  recordsBranches?: boolean;
  outputKb?: number;
}

export class PlanRuntime {
  private readonly sandbox: Sandbox;
  private readonly tools = new WeakMap<TestedPlan, Tools>();

  constructor(
    readonly pools: ProcessPools,
    readonly compiledReference: CompiledReference,
  ) {
    this.sandbox = new Sandbox(pools.launcher);
  }

  snippetsFor(question: Pick<RunConfig, 'snippets'>): Snippets {
    return new Snippets(this.pools.compiler, this.compiledReference.settings, question.snippets);
  }

  referenceFor(question: RunConfig, snippets: Snippets, options: ReferenceOptions): LiveReference {
    const { steps, callsTwice, outputKb = REFERENCE_LIMITS.outputKb, ...settings } = options;
    const { compiledReference } = this;
    const code = { ...(compiledReference.reference ?? { modules: [], scope: [] }), program: question.referenceProgram };
    const runner = new Runner(
      this.sandbox,
      code,
      { compiledReference, question, snippets },
      { ...settings, outputKb, showsSuites: true },
    );
    return new LiveReference(runner, { steps, callsTwice });
  }

  toolsFor(question: TestedPlan): Tools {
    const known = this.tools.get(question);
    if (known) return known;
    const { comparison, tests, chance, limits } = question;
    const snippets = this.snippetsFor(question);
    const steps = drawingSteps(
      question,
      tests.flatMap(({ cases }) => cases.map(({ expected }) => expected)),
    );
    const options = {
      steps,
      callsTwice: !chance,
      comparesOutput: comparison.prints !== false,
      outputKb: limits.outputKb,
    };
    const live = this.referenceFor(question, snippets, options);
    const { reference, support } = this.compiledReference;
    const canCheck = reference || support.scope.some(([name]) => name === comparison.checker);
    const tools = { snippets, reference: reference && live, checker: canCheck ? live : undefined };
    this.tools.set(question, tools);
    return tools;
  }

  /** Ends the reference's process. It starts again if it is needed. */
  rest(): Promise<void> {
    return this.sandbox.close();
  }
}
