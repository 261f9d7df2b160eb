// What a suite's file declares. The test framework builds it, and the realm's own code runs it.

export type Step = (...args: unknown[]) => unknown;

export interface Hook {
  step: Step;
  timeoutMs?: number;
}

export interface Fixture {
  name: string;
  value: unknown;
  /** Its function returns the value, and is given no `use`. */
  returns: boolean;
  isAuto: boolean;
}

/** What one row of `.each` or `.for` hands to the body. Only `.for` adds the context. */
export interface EachRow {
  args: unknown[];
  hasContext: boolean;
}

export interface DeclaredTest {
  kind: 'test';
  title: string;
  mode: 'run' | 'skip' | 'only';
  body?: Step;
  row?: EachRow;
  fixtures: Fixture[];
  retries?: number;
  /** `it.fails`: the test passes only if its body throws. */
  isMeantToFail: boolean;
  timeoutMs?: number;
  /** Made where the test was declared, for its line. */
  origin: Error;
}

export interface Block {
  kind: 'block';
  title: string;
  mode: DeclaredTest['mode'];
  body?: Step;
  retries?: number;
  timeoutMs?: number;
  children: (Block | DeclaredTest)[];
  hooks: Record<'beforeAll' | 'afterAll' | 'beforeEach' | 'afterEach', Hook[]>;
}

/** Expected and Got for the assertion that failed with `message`. */
export interface Wording {
  message: string;
  expected: string;
  /** Absent where the value itself is shown. */
  got?: string;
}

/** One run of a test, in the parts that each get a step budget of their own. */
export interface TestParts {
  setUp(): Promise<void>;
  body(): Promise<void>;
  tearDown(hasFailed: boolean): Promise<void>;
  assertions(): number;
  /** Whether the test called `skip()` as it ran. */
  wasSkipped(): boolean;
}

export interface Framework {
  /** What `vitest` and `@jest/globals` export. */
  api: Record<string, unknown>;
  /** Runs the bodies of the blocks. Whatever is outside the block that `describe` names is dropped. */
  collect(describe: string | undefined): Promise<Block>;
  /** Runs hooks, and keeps what they return to clean up with. */
  runHooks(hooks: Hook[], cleanUps: Hook[]): Promise<void>;
  start(test: DeclaredTest, enclosing: Block[]): TestParts;
  /** The wording of the last matcher that failed, if it needed one. */
  lastWording(): Wording | undefined;
  /** `node:assert`, with its calls counted as assertions. */
  counted(assert: unknown): unknown;
}
