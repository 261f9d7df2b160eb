// The files as they are written, once their schemas have passed them.
import type { RubricItem } from '../model/hand-marking.js';
import type { Limits } from '../model/observation.js';
import type { ArgSchema, DropCondition, CompareSpec, Display, LatePolicy, Rules, RunnerName } from '../model/spec.js';
import type { Json } from '../model/value.js';

export interface CourseJson {
  title?: string;
  roster?: string;
  lateDays?: number;
}

export interface AssignmentJson {
  title?: string;
  questions?: string[];
  seed?: string | number;
  runner?: 'built-in' | RunnerName;
  typeErrors?: 'warn' | 'fail';
  disputes?: 'warn' | 'hold';
  compilerOptions?: Record<string, Json>;
  provide?: 'random'[];
  support?: string[];
  packages?: string[];
  starter?: string;
  due?: string;
  opens?: string;
  timeZone?: string;
  groups?: boolean;
  late?: Partial<LatePolicy>;
  penalties?: string;
  run?: { terminal?: string; page?: string };
}

export interface QuestionJson {
  function?: string;
  class?: string;
  program?: string;
  type?: string;
  lint?: string;
  perProblem?: number;
  aliases?: string[];
  prompt?: string;
  marks?: number;
  bonus?: boolean;
  allOrNothing?: boolean;
  setup?: string;
  tests?: TestJson[];
  page?: string;
  observe?: (string | ObservedJson)[];
  compare?: CompareJson;
  chance?: boolean;
  uses?: string[];
  rules?: Partial<Rules>;
  limits?: Partial<Limits>;
  counterexample?: boolean;
  drop?: DropCondition[];
  studentTests?: string;
  bugs?: string | string[];
  manual?: boolean;
  rubric?: RubricItem[];
}

export interface ObservedJson {
  select: string;
  style?: string[];
  ignore?: ('text' | 'value' | 'checked' | 'disabled')[];
}

export interface CompareJson extends Omit<CompareSpec, 'tolerance' | 'prints'> {
  tolerance?: number | { absolute?: number; relative?: number };
  prints?: boolean | string;
}

export interface TestJson {
  name?: string;
  weight?: number;
  example?: boolean;
  display?: Display;
  args?: Json[];
  code?: string;
  new?: Json[];
  calls?: ActionJson[];
  steps?: Json[];
  stdin?: string;
  files?: Record<string, string>;
  seed?: number;
  returns?: Json;
  prints?: string;
  argsAfter?: Json[];
  random?: RandomJson;
  suite?: string;
  describe?: string | string[];
}

export type ActionJson = [method: string, ...args: Json[]] | { get?: string; wait?: number };

export interface RandomJson {
  count: number;
  args?: ArgSchema[];
  generator?: string;
  where?: string;
  keep?: boolean;
}

/** Leaves out the fields that are undefined, so that a spec equals its copy through JSON. */
export function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
