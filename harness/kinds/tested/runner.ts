// Runs one question's cases on one body of code, a student's or the reference's.
import type { SnippetSource } from '../../compile/snippet.js';
import type { Case, ClassCall } from '../../model/case.js';
import { exceededLimit, type Observation, type Outcome, type Tally } from '../../model/observation.js';
import type { CompiledReference, RunConfig } from '../../model/plan.js';
import { type CompiledModule, type ReferenceOverride, type Scope, withImports } from '../../model/program.js';
import { type CompiledSuite, type SuiteRun, testKeys } from '../../model/suite.js';
import type { TraceRequest } from '../../model/trace.js';
import type { Answer, Batch, BatchConfig, EndOfInput, Job, SampleJob } from '../../realm/protocol.js';
import type { RunOptions, Sandbox, Skipped } from '../../realm/sandbox.js';
import { type Snippets, sourcesIn } from './snippets.js';

export interface Code {
  modules: CompiledModule[];
  scope: Scope;
  program?: string;
  /** The reference's versions of `uses`, which the modules call in place of their own. */
  override?: ReferenceOverride;
}

export interface CaseOrder {
  input: Case;
  steps: number;
  twice?: boolean;
  otherInstance?: ClassCall;
  atEndOfInput?: EndOfInput;
  /** What the reference did. If the code does just the same, this very object is its observation. */
  expected?: Observation;
}

export type SampleOrder = Omit<SampleJob, 'kind' | 'needs'>;

/** A job before the runner has worked out what its code needs. */
type Order<Asked extends Job> = Asked extends Job ? Omit<Asked, 'needs'> : never;

export class Runner {
  private readonly scope: Map<string, Scope[number][1]>;
  private readonly setup: SnippetSource[];
  private readonly loaded = new Set<string>();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly code: Code,
    private readonly context: { compiledReference: CompiledReference; question: RunConfig; snippets: Snippets },
    private readonly settings: Pick<BatchConfig, 'comparesOutput' | 'recordsBranches' | 'showsSuites' | 'trace'> & {
      outputKb?: number;
    },
  ) {
    const { subject, setup } = context.question;
    const own = code.scope.filter(([name]) => subject?.kind !== 'program' && name === subject?.name);
    // Names from support files come before a student's, so that a student cannot replace a helper that a test uses.
    this.scope = new Map([
      ...code.scope,
      ...context.compiledReference.support.scope,
      ...own,
      ...(code.override?.scope ?? []),
    ]);
    this.setup = setup === undefined ? [] : [{ kind: 'setup', source: setup }];
  }

  /** False only where the code's text shows that no call can leave anything behind for another. */
  get couldKeepState(): boolean {
    const { support, packages } = this.context.compiledReference;
    return packages.length > 0 || [...this.code.modules, ...support.modules].some(({ isStateless }) => !isStateless);
  }

  /** A runner of the same code, with some of its modules replaced. */
  withModules(changed: CompiledModule[], context = this.context, settings = this.settings): Runner {
    const modules = this.code.modules.map((module) => changed.find(({ path }) => path === module.path) ?? module);
    return new Runner(this.sandbox, { ...this.code, modules }, context, settings);
  }

  /** Runs one case in a new realm, on modules that were compiled for a trace. It reads no member of `observe`. */
  async trace(modules: CompiledModule[], order: CaseOrder, request: TraceRequest): Promise<Observation> {
    const { call } = order.input;
    const context = { ...this.context, question: { ...this.context.question, observe: [] } };
    const trace = { ...request, test: call.kind === 'suite' ? call.position?.index : undefined };
    const runner = this.withModules(modules, context, { ...this.settings, trace });
    return (await runner.observe([order], { realm: 'new' }))[0] as Observation;
  }

  /** With `isAllOrNothing`, a limit also ends a suite, whose tests otherwise all run together. */
  async observe(orders: CaseOrder[], options: RunOptions & { isAllOrNothing?: boolean } = {}): Promise<Observation[]> {
    const observations: Observation[] = [];
    for (const batch of batchesOf(orders)) {
      const call = batch[0]?.input.call;
      const seen =
        call?.kind === 'suite'
          ? observationsOf(batch, await this.runSuite(call, batch, options.endsAtLimit && options.isAllOrNothing))
          : ((await this.send(await this.caseBatch(batch), options)) as Observation[]);
      observations.push(...seen);
      if (seen.length < batch.length || (options.endsAtLimit && seen.some(exceededLimit))) break;
    }
    return observations;
  }

  async runSuite(
    { file, describe }: { file: string; describe?: string },
    orders: { steps: number; input: { seed: number } }[],
    endsAtLimit?: boolean,
  ): Promise<SuiteRun> {
    const { modules, patches, usesAssert } = this.context.question.suites.find(
      (suite) => suite.file === file,
    ) as CompiledSuite;
    const steps = orders.reduce((most, order) => Math.max(most, order.steps), 0);
    const traced = this.settings.trace?.test;
    const endings = { endsAtLimit, endsAtFailureOf: traced === undefined ? undefined : [traced] };
    const job = { module: modules[0]?.path ?? '', describe, steps, seed: orders[0]?.input.seed ?? 0, ...endings };
    const [run] = await this.run([{ kind: 'suite' as const, ...job, protection: { patches, usesAssert } }], () => [], {
      realm: 'new',
    });
    return run as SuiteRun;
  }

  async sample(orders: SampleOrder[]): Promise<Tally[]> {
    return (await this.send(await this.sampleBatch(orders))) as Tally[];
  }

  async run<Asked extends Order<Job>>(
    orders: Asked[],
    sourcesOf: (order: Asked) => SnippetSource[],
    options?: RunOptions,
  ): Promise<Answer<Extract<Job, { kind: Asked['kind'] }>>[]> {
    return this.send(await this.batchFor(orders, sourcesOf), options) as never;
  }

  async caseBatch(orders: CaseOrder[]): Promise<Batch> {
    const batch = await this.batchFor(
      // The fields are named one by one, because `expected` must not reach the sandbox.
      orders.map(({ input, steps, twice, otherInstance, atEndOfInput }) => ({
        kind: 'case' as const,
        input,
        steps,
        twice,
        otherInstance,
        atEndOfInput,
      })),
      ({ input, otherInstance }) =>
        otherInstance ? [...sourcesIn(input.call), ...sourcesIn(otherInstance)] : sourcesIn(input.call),
    );
    return { ...batch, expected: orders.map(({ expected }) => expected) };
  }

  /** Runs the cases one after another on a single load of the code, up to the first that passes a limit. */
  async observeInSequence(orders: CaseOrder[], realm?: RunOptions['realm']): Promise<Observation[]> {
    return (await this.send(await this.sequenceBatch(orders), { realm, endsAtLimit: true })) as Observation[];
  }

  async sequenceBatch(orders: CaseOrder[]): Promise<Batch> {
    const { config, jobs } = await this.caseBatch(orders);
    const needs = [...new Set(jobs.flatMap((job) => job.needs))];
    return { config, jobs: jobs.map((job, index) => (index === 0 ? { ...job, needs } : { ...job, continues: true })) };
  }

  sampleBatch(orders: SampleOrder[]): Promise<Batch> {
    return this.batchFor(
      orders.map((order) => ({ kind: 'sample' as const, ...order })),
      ({ input }) => sourcesIn(input.call),
    );
  }

  /** The top-level statements that were left out of the files that this runner's cases loaded. */
  skipped(): Skipped[] {
    const skipped = this.sandbox.skipped();
    if (skipped.length === 0) return [];
    const paths = [...this.loaded].flatMap((name) => this.scope.get(name) ?? []).map(({ module }) => module);
    const available = [...this.code.modules, ...this.context.compiledReference.support.modules];
    const modules = withImports(
      available.filter(({ path }) => paths.includes(path)),
      available,
    );
    return skipped.filter(({ module }) => modules.includes(module));
  }

  private async send({ config, jobs, expected }: Batch, options?: RunOptions): Promise<Answer[]> {
    return jobs.length === 0 ? [] : this.sandbox.run(config, jobs, { ...options, expected });
  }

  private async batchFor<Asked extends Order<Job>>(
    orders: Asked[],
    sourcesOf: (order: Asked) => SnippetSource[],
  ): Promise<Batch> {
    const sources = orders.length === 0 ? [] : [...this.setup, ...orders.flatMap(sourcesOf)];
    await this.context.snippets.ensure(sources);
    const jobs = orders.map((order) => ({ needs: this.needsOf(order, sourcesOf(order)), ...order }) as Job);
    for (const { needs } of jobs) for (const name of needs) this.loaded.add(name);
    return { config: this.config(sources, jobs), jobs };
  }

  private needsOf(order: Order<Job>, sources: SnippetSource[]): string[] {
    const { subject, need } = this.context.question;
    if (order.kind === 'suite')
      return [...(need.subject ? [need.subject] : []), ...need.helpers].map(({ name }) => name);
    const called = 'input' in order ? (subject && subject.kind !== 'program' ? subject.name : undefined) : order.name;
    const own = called === undefined ? [] : [called];
    if (sources.length + this.setup.length === 0) return own;
    const mentioned = this.context.snippets.of([...this.setup, ...sources]).flatMap(({ freeNames }) => freeNames);
    return [...new Set([...own, ...mentioned.filter((name) => this.scope.has(name))])];
  }

  private config(sources: SnippetSource[], jobs: Job[]): BatchConfig {
    const { compiledReference, question, snippets } = this.context;
    const { override, modules, program } = this.code;
    const { view, subject, limits } = question;
    const { outputKb = limits.outputKb, ...settings } = this.settings;
    const own = [
      ...modules,
      ...compiledReference.support.modules,
      ...(view?.modules ?? []),
      ...(override?.modules ?? []),
      ...question.suites
        .filter(({ modules }) => jobs.some((job) => job.kind === 'suite' && job.module === modules[0]?.path))
        .flatMap(({ modules }) => modules),
      ...snippets.of(sources).map(({ module }) => module),
    ];
    return {
      modules: withImports(own, compiledReference.packages),
      scope: [...this.scope],
      lent: [...(view?.scope ?? []), ...(override?.scope ?? [])],
      subject: subject?.kind === 'program' ? undefined : subject?.name,
      program,
      setup: snippets.of(this.setup)[0]?.module.path,
      view: view?.name,
      observe: question.observe,
      notesSharing: question.notesSharing,
      provide: compiledReference.settings.provide,
      limits: { memoryMb: limits.memoryMb, outputKb },
      ...settings,
    };
  }
}

const NOT_DECLARED: Outcome = {
  kind: 'threw',
  error: {
    name: 'Error',
    ancestors: [],
    origin: 'sandbox',
    message: 'With your code, the suite did not get to run this test.',
  },
};

const runOf = ({ input: { call } }: CaseOrder): string =>
  call.kind === 'suite' ? JSON.stringify([call.file, call.describe]) : '';

/** A suite's tests are separate cases in a plan, but they run together. So each batch is one suite's tests, or other cases. */
function batchesOf(orders: CaseOrder[]): CaseOrder[][] {
  const batches: CaseOrder[][] = [];
  for (const order of orders) {
    const last = batches.at(-1);
    if (last?.[0] && runOf(last[0]) === runOf(order)) last.push(order);
    else batches.push([order]);
  }
  return batches;
}

/** Where the run was cut short, the tests that it did not reach have no observation. */
function observationsOf(orders: CaseOrder[], { failure, tests, isCutShort }: SuiteRun): Observation[] {
  const byKey = new Map(testKeys(tests).map((key, index) => [key, tests[index]]));
  const found = orders.map(({ input: { call } }) => {
    if (call.kind !== 'suite') return undefined;
    // A title may be made from the solution, such as from a class's name, and then only the order is the same.
    const { index = -1, of } = call.position ?? {};
    return byKey.get(call.name) ?? (of === tests.length || isCutShort ? tests[index] : undefined);
  });
  const reached = isCutShort ? found.slice(0, Math.max(1, found.findLastIndex(Boolean) + 1)) : found;
  return reached.map((test) => ({
    outcome: failure ?? test?.outcome ?? NOT_DECLARED,
    printed: test?.printed ?? '',
    steps: test?.steps ?? 0,
    trace: test?.trace,
  }));
}
