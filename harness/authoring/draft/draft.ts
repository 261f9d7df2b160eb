import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';

/** A test that the solution's source suggests. Running the reference decides whether the test and its pin are kept. */
export interface DraftTest {
  test: JsonObject;
  /** The result that its `@example` states. */
  returns?: Json;
}

export interface Draft {
  /** The question's id is made from this, and notices call the question by it. */
  title: string;
  /** The question's fields, but for its tests. */
  fields: JsonObject;
  tests: DraftTest[];
}
