// What a vitest or Jest file runs on. `globalThis` here is a private object that inherits from the real one.
import type { RealmRuntime } from '../runtime.js';
import { collect, declarations, root } from '../suites/declare.js';
import {
  assert,
  closeLedger,
  countAssertion,
  createExpect,
  lastWording,
  openLedger,
  should,
  throwSoftFailure,
  type WaitFor,
} from '../suites/expect.js';
import { Fixtures } from '../suites/fixtures.js';
import { takesCallback } from '../suites/parameters.js';
import type { Block, DeclaredTest, EachRow, Framework, Hook, Step, TestParts } from '../suites/tree.js';
import { createVi } from '../suites/vi.js';

const SKIPPED = Symbol('skipped');
const HOOK_TIMEOUT_MS = 10_000;

/** The realm's virtual clock, taken before a suite can fake it. */
const { now } = Date;

function counted(assert: unknown): unknown {
  if (typeof assert !== 'function') return assert;
  const isAssertion = (key: PropertyKey): boolean => typeof key === 'string' && /^[a-z]/.test(key) && !(key in counted);
  return new Proxy(() => {}, {
    apply(_, self, args) {
      countAssertion();
      return Reflect.apply(assert, self, args) as unknown;
    },
    get(_, key, self) {
      if (key === '__esModule') return true;
      if (key === 'default') return self as unknown;
      return isAssertion(key) ? counted(Reflect.get(assert, key)) : (Reflect.get(assert, key) as unknown);
    },
  });
}

/** Checks types only, which leaves nothing to do at run time. */
const typesOnly: unknown = new Proxy(() => {}, {
  get: (_, key) => (key === 'then' ? undefined : typesOnly),
  apply: () => typesOnly,
});

export default function createFramework(runtime: RealmRuntime): Framework {
  const vi = createVi(runtime, Object.getPrototypeOf(globalThis) as object);
  const expect = createExpect(vi.waitFor as WaitFor);
  const setTimeoutOfFile = (timeoutMs: number | undefined): void => void (root.timeoutMs = timeoutMs);
  Object.assign(vi, {
    setTimeout: setTimeoutOfFile,
    setConfig: (config: { testTimeout?: number }) => setTimeoutOfFile(config.testTimeout),
  });
  let finishers: Hook[] = [];
  let failureHooks: Hook[] = [];
  const onTestFinished = (step: Step, timeoutMs?: number): void => void finishers.unshift({ step, timeoutMs });
  const onTestFailed = (step: Step, timeoutMs?: number): void => void failureHooks.unshift({ step, timeoutMs });

  async function call(step: Step, fixtures?: Fixtures, row?: EachRow): Promise<unknown> {
    const { args = [], hasContext = true } = row ?? {};
    if (hasContext) await fixtures?.provide(step, args.length);
    if (!takesCallback(runtime.sourceText(step), args.length))
      return hasContext ? step(...args, fixtures?.context) : step(...args);
    return new Promise<void>((resolve, reject) => {
      const done = (error?: unknown): void => (error ? reject(error) : resolve());
      Promise.resolve(step(...args, Object.assign(done, { fail: reject }))).catch(reject);
    });
  }

  async function runHooks(hooks: Hook[], cleanUps: Hook[], fixtures?: Fixtures): Promise<void> {
    // Jest's `setTimeout` holds for hooks too.
    for (const { step, timeoutMs = Math.max(HOOK_TIMEOUT_MS, root.timeoutMs ?? 0) } of hooks) {
      const start = now();
      const result = await call(step, fixtures);
      if (now() - start > (timeoutMs || Infinity))
        throw new Error(`A hook of this test waited longer than ${timeoutMs} ms.`);
      if (typeof result === 'function') cleanUps.unshift({ step: result as Step, timeoutMs });
    }
  }

  function start(test: DeclaredTest, enclosing: Block[]): TestParts {
    const ledger = openLedger();
    const cleanUps: Hook[] = [];
    let wasSkipped = false;
    [finishers, failureHooks] = [[], []];
    const skip = (condition?: unknown): void => {
      if ((wasSkipped = condition !== false)) throw SKIPPED;
    };
    const context = { expect, skip, onTestFinished, onTestFailed, task: { name: test.title } };
    const fixtures = new Fixtures(test.fixtures, context, runtime.sourceText);
    const hooksOf = (name: keyof Block['hooks']): Hook[] => enclosing.flatMap(({ hooks }) => hooks[name]);
    return {
      setUp: () => runHooks(hooksOf('beforeEach'), cleanUps, fixtures),
      async body() {
        await call(test.body as Step, fixtures, test.row);
        await closeLedger(ledger);
      },
      async tearDown(hasFailed) {
        const errors: unknown[] = [];
        const run = (hooks: Hook[]): Promise<unknown> =>
          runHooks(hooks, [], fixtures).catch((error) => errors.push(error));
        await run([...hooksOf('afterEach').reverse(), ...cleanUps]);
        await run([...fixtures.cleanUps.map((step) => ({ step })), ...finishers]);
        if (hasFailed || errors.length > 0) await run(failureHooks);
        if (errors.length > 0) throw errors[0];
        throwSoftFailure(ledger);
      },
      assertions: () => ledger.assertions,
      wasSkipped: () => wasSkipped,
    };
  }

  const api = {
    ...declarations,
    expect,
    assert: counted(assert),
    should,
    fail: (reason?: unknown) => assert.fail(reason instanceof Error ? reason.message : (reason as string)),
    vi,
    vitest: vi,
    jest: vi,
    onTestFinished,
    onTestFailed,
    expectTypeOf: typesOnly,
    assertType() {},
  };
  return { api, collect, runHooks, start, lastWording, counted };
}
