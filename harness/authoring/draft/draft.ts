import type { Json } from '../../model/value.js';
import type { JsonObject } from '../spec-text.js';

/** A test as the source suggests it. Running the reference decides whether it and its pin stay. */
export interface DraftTest {
  test: JsonObject;
  /** The result that its `@example` states. */
  returns?: Json;
}

export interface Draft {
  /** What its id is made from, and what notices call it. */
  title: string;
  /** The question's fields, but for its tests. */
  fields: JsonObject;
  tests: DraftTest[];
}
