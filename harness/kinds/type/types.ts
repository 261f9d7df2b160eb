import type { TypeObservation } from '../../compile/types/observe-type-tests.js';
import type { TypeTestSource } from '../../compile/types/type-test-source.js';
import type { Wanted } from '../../model/needs.js';
import type { PlannedQuestion, PlannedTest } from '../../model/plan.js';
import type { Place } from '../../model/problem.js';
import type { Display, Question } from '../../model/spec.js';

export interface TypeTest extends Pick<TypeTestSource, 'kind' | 'text'> {
  place: Place;
  name?: string;
  weight: number;
  example: boolean;
  display: Display;
}

export interface TypeQuestion extends Question {
  kind: 'type';
  name: string;
  aliases: string[];
  setup: string;
  tests: TypeTest[];
  allOrNothing: boolean;
}

/** What the compiler made of a test that it finished. */
export type Finished = Extract<TypeObservation, { errors: unknown }>;

/** Such a test runs nothing, so its `cases` are empty. */
export interface PlannedTypeTest extends PlannedTest {
  source: TypeTestSource;
  expected: Finished;
}

export interface TypePlan extends PlannedQuestion {
  kind: 'type';
  subject: Wanted;
  tests: PlannedTypeTest[];
  allOrNothing: boolean;
  /** Whether a type error in the student's type costs the question. */
  checksErrors: boolean;
}
