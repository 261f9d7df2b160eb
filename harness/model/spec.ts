// An assignment as it was read from a course: checked, with every default filled in.
import type { Call } from './case.js';
import type { Limits } from './observation.js';
import type { Place } from './problem.js';
import type { BinaryFile, SourceFile } from './submission.js';
import type { Json, Value } from './value.js';

export interface Assignment {
  name: string;
  /** The course's folder, where `packages` are looked up. */
  courseDir: string;
  title: string;
  seed: string;
  typeErrors: 'warn' | 'fail';
  /** As in a tsconfig.json. */
  compilerOptions: Record<string, Json>;
  provide: 'random'[];
  /** The paths of the support files in `reference`, with folders expanded. */
  support: string[];
  packages: string[];
  /** The starter folder's files, with paths relative to it. They are not in `reference`. */
  starter?: SourceFile[];
  due?: string;
  /** The site shows students nothing of the assignment before this time. */
  opens?: string;
  /** An IANA name. Late days are counted, and times are read and shown, by its clocks. */
  timeZone?: string;
  /** Whether the roster's groups share their work. Where it is absent, the submissions decide. */
  groups?: boolean;
  late?: LatePolicy;
  penalties?: string;
  /** Absent means `warn`. */
  disputes?: 'warn' | 'hold';
  run?: { terminal: string } | { page: string };
  questions: Question[];
  /** Every text file of the reference folder. */
  reference: SourceFile[];
  /** For a project: the files whose bytes `reference` does not give, such as images and data with CRLF line ends. */
  binaryFiles?: BinaryFile[];
  /** For a project: the files whose names start with a dot, such as `.babelrc`. */
  dotFiles?: SourceFile[];
  /** Absent means the built-in runner. */
  runner?: RunnerName;
}

/** A real test runner. `node` is `node:test`. */
export type RunnerName = 'vitest' | 'jest' | 'mocha' | 'node';

export interface LatePolicy {
  percentPerDay: number;
  graceMinutes: number;
  maxDays?: number;
}

export type Subject =
  { kind: 'function' | 'class'; name: string; aliases: string[] } | { kind: 'program'; file: string };

export interface QuestionHeading {
  id: string;
  /** The prompt is Markdown. */
  prompt: string;
  marks: number;
  /** Its marks count towards a student's total, but not towards `maxMark`. */
  bonus?: true;
}

/** What every kind of question has. Each kind adds its own fields. */
export interface Question extends QuestionHeading {
  /** The name of its kind in `kinds/`. */
  kind: string;
  /** The question's file, relative to the course. */
  place: Place;
  /** The line of each field outside `tests`, by its dotted path, such as `compare.view`. */
  lines: Record<string, number>;
}

export interface TestedQuestion extends Question {
  kind: 'tested';
  /** It is absent only where every test is a suite. */
  subject?: Subject;
  tests: Test[];
  allOrNothing: boolean;
  setup?: string;
  observe: string[];
  compare: CompareSpec;
  chance: boolean;
  uses: string[];
  rules?: Rules;
  limits: Partial<Limits>;
  counterexample: boolean;
  /** No random test draws an input that meets one of these. */
  drop?: DropCondition[];
}

export type Scalar = string | number | boolean | null;

export interface Bounds {
  is?: Scalar;
  above?: number;
  below?: number;
}

/** Bounds on measures of an input, by the measure's name, such as `length(args[0])`. All of them must hold. */
export type DropCondition = Record<string, Bounds>;

export interface Rules {
  forbid: string[];
  require: string[];
}

/** `prints` and `args` are left open where the reference's behaviour is to decide. */
export interface CompareSpec {
  unordered?: boolean | 'deep';
  anyValue?: string[];
  view?: string;
  checker?: string;
  tolerance?: { absolute: number; relative: number };
  prints?: boolean | 'loose' | { pattern: string; flags: string };
  args?: boolean;
  fresh?: boolean;
  errorType?: boolean;
  errorMessage?: boolean;
}

/** The comparison once the reference has been run. */
export interface Comparison extends CompareSpec {
  prints: NonNullable<CompareSpec['prints']>;
  args: boolean;
  /** Whether a promise is wrong where the reference returns a plain value. */
  checksPromises?: true;
  /** Whether the reference prints or writes numbers with all their digits. */
  printsUnrounded?: true;
}

export type Display = 'show' | 'hide' | 'hide-if-fail' | 'hide-if-succeed';

interface TestBase {
  place: Place;
  name?: string;
  weight: number;
  example: boolean;
  display: Display;
}

export interface FixedTest extends TestBase {
  kind: 'fixed';
  call: Call;
  stdin?: string;
  files?: Record<string, string>;
  seed?: number;
  pins: { returns?: Value; prints?: string; argsAfter?: Value[] };
}

export interface RandomTest extends TestBase {
  kind: 'random';
  count: number;
  source: { kind: 'schema'; args: ArgSchema[] } | { kind: 'generator'; name: string } | { kind: 'inferred' };
  where?: string;
  /** Set only by an audit, on a test with inferred inputs. */
  widening?: Widening;
  /** The instructor has decided that this test's failures stand, so it is never in dispute. */
  keep?: boolean;
}

/** A kind of input that inference draws only if a fixed test shows it. */
export type Widening = 'zero' | 'negative' | 'short' | 'large' | 'characters' | 'repeats';

export interface SuiteTest extends TestBase {
  kind: 'suite';
  file: string;
  /** Only the tests of this block: a top-level `describe`, or the titles that lead to a nested one. */
  describe?: string | string[];
}

export type Test = FixedTest | RandomTest | SuiteTest;

export type SchemaType = 'null' | 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object';

/** The words of JSON Schema that describe a random argument. */
export interface ArgSchema {
  type?: SchemaType | SchemaType[];
  enum?: Json[];
  const?: Json;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
  items?: ArgSchema;
  prefixItems?: ArgSchema[];
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  properties?: Record<string, ArgSchema>;
  oneOf?: ArgSchema[];
}
