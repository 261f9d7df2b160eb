import type { PlannedQuestion, PlannedTest } from '../../model/plan.js';
import type { Place } from '../../model/problem.js';
import type { Display, Question } from '../../model/spec.js';

/** An element: the first visible one that a CSS selector matches, or the one at `index` among those. */
export interface Target {
  select: string;
  index?: number;
}

export type Step =
  | { action: 'click' | 'dblclick' | 'hover'; target: Target }
  | { action: 'fill' | 'select'; target: Target; text: string }
  | { action: 'press'; target?: Target; key: string }
  | { action: 'wait'; target?: undefined; ms: number }
  | { action: 'reload'; target?: undefined };

/** Why a step could not be done. */
export type Obstacle = 'missing' | 'hidden' | 'covered' | 'disabled' | 'not-a-field' | 'no-such-option';

export type ElementPart = 'text' | 'value' | 'checked' | 'disabled';

/** One entry of a question's `observe`. */
export interface Observed {
  select: string;
  style: string[];
  ignore: ElementPart[];
}

/** What an element shows. A part that it lacks, or that is ignored, is left out. */
export interface ElementState {
  hidden?: true;
  /** Where an element starts or ends, it has a line feed if there is a space, and a tab if there is none. */
  text?: string;
  /** Whether CSS changes the letter case of some of the text. */
  isCaseStyled?: true;
  value?: string;
  checked?: boolean;
  disabled?: true;
  style?: Record<string, string>;
}

/** The page after it has loaded, or after one step. */
export interface PageState {
  /** The matching elements, for each entry of `observe`. */
  elements: ElementState[][];
  obstacle?: Obstacle;
}

export interface PageCase {
  input: { seed: number; steps: Step[] };
  /** The reference's page once it has loaded, and after each step. */
  expected: PageState[];
}

/** A file as the browser gets it. */
export interface SiteFile {
  path: string;
  body: string;
  /** Whether `body` is in base64. */
  isBinary?: true;
  /** For a compiled script: the source's line for each of its lines. */
  lines?: number[];
  /** For a script that does not compile: what the compiler said. */
  syntaxError?: string;
  /** Whether it is a support file, where an error is not the student's to mend. */
  isGiven?: true;
}

export interface Site {
  entry: string;
  files: SiteFile[];
}

/** What all the page questions of a plan share. */
export interface SharedFiles {
  /** The support files, which every page gets. */
  given: SiteFile[];
  /** The other files of the reference folder, for shrinking and for screenshots. A kit has none. */
  reference?: SiteFile[];
}

interface PageTestBase {
  place: Place;
  name?: string;
  weight: number;
  example: boolean;
  display: Display;
}

export interface FixedPageTest extends PageTestBase {
  kind: 'fixed';
  steps: Step[];
  seed?: number;
}

export interface RandomPageTest extends PageTestBase {
  kind: 'random';
  count: number;
  generator?: string;
}

export interface PageQuestion extends Question {
  kind: 'page';
  page: string;
  observe: Observed[];
  tests: (FixedPageTest | RandomPageTest)[];
  allOrNothing: boolean;
  counterexample: boolean;
}

export interface PlannedPageTest extends PlannedTest<PageCase> {
  /** For a random test: where its steps come from, in words. */
  recipe?: string;
  /** Selectors that only the reference's page is known to have. A case ends where a student's page lacks one. */
  optional?: string[];
}

export interface PagePlan extends PlannedQuestion {
  kind: 'page';
  page: string;
  observe: Observed[];
  tests: PlannedPageTest[];
  allOrNothing: boolean;
}
