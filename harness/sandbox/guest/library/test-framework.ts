// What a vitest or Jest file runs on. `globalThis` here is a private object that inherits from the real one.
import { collect, declarations, root } from '../suites/declare.js';
import { assert, closeLedger, countAssertion, createExpect, openLedger, should } from '../suites/expect.js';
import type { Block, Framework, Step, Test, TestParts } from '../suites/tree.js';
import { createVi } from '../suites/vi.js';
import type { World } from '../world.js';

/** Jest hands a test a callback, and vitest a context. Only the parameter's name tells which one a test expects. */
const TAKES_CALLBACK = /^(async\s*)?(function[^(]*)?\(?\s*(done|cb|callback)\b/;

const SKIPPED = Symbol('skipped');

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

export default function createFramework(world: World): Framework {
  const expect = createExpect();
  const vi = createVi(world, Object.getPrototypeOf(globalThis) as object);
  const setTimeoutOfFile = (timeoutMs: number | undefined): void => void (root.timeoutMs = timeoutMs);
  Object.assign(vi, {
    setTimeout: setTimeoutOfFile,
    setConfig: (config: { testTimeout?: number }) => setTimeoutOfFile(config.testTimeout),
  });
  let finishers: Step[] = [];
  const onTestFinished = (step: Step): void => void finishers.push(step);

  function call(step: Step, context?: object): unknown {
    if (!TAKES_CALLBACK.test(world.sourceText(step))) return step(context);
    return new Promise<void>((resolve, reject) => {
      const done = (error?: unknown): void => (error ? reject(error) : resolve());
      Promise.resolve(step(Object.assign(done, { fail: reject }))).catch(reject);
    });
  }

  async function runHooks(hooks: Step[], cleanUps: Step[], context?: object): Promise<void> {
    for (const hook of hooks) {
      const result = await call(hook, context);
      if (typeof result === 'function') cleanUps.unshift(result as Step);
    }
  }

  function start(test: Test, enclosing: Block[]): TestParts {
    const ledger = openLedger();
    const cleanUps: Step[] = [];
    let wasSkipped = false;
    finishers = [];
    const skip = (condition?: unknown): void => {
      if ((wasSkipped = condition !== false)) throw SKIPPED;
    };
    const context = { expect, skip, onTestFinished, onTestFailed() {}, task: { name: test.title } };
    return {
      setUp: () =>
        runHooks(
          enclosing.flatMap(({ hooks }) => hooks.beforeEach),
          cleanUps,
          context,
        ),
      async body() {
        await call(test.body as Step, context);
        await closeLedger(ledger);
      },
      tearDown: () =>
        runHooks(
          [...enclosing.flatMap(({ hooks }) => hooks.afterEach).reverse(), ...cleanUps, ...finishers.reverse()],
          [],
          context,
        ),
      assertions: () => ledger.assertions,
      wasSkipped: () => wasSkipped,
    };
  }

  const api = {
    ...declarations,
    expect,
    assert: counted(assert),
    should,
    vi,
    vitest: vi,
    jest: vi,
    onTestFinished,
    expectTypeOf: typesOnly,
    assertType() {},
  };
  return { api, collect, runHooks, start, counted };
}
