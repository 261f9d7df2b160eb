// A trace is a record of what a student's own code did on one failing case. It is made by a separate run, after the
// mark is decided, of code that was compiled to report each of its steps.
import type { Value } from './value.js';

/** A piece of a student's code that reports when it has run. */
export interface TraceSite {
  /** A `part` is an expression inside a statement. An `end` is the closing brace of a function. */
  kind: 'call' | 'statement' | 'condition' | 'part' | 'return' | 'end';
  file: string;
  line: number;
  /** Its text, on one line and cut short. */
  code: string;
  /** The variables that it mentions. */
  variables: string[];
  /** Those of them that it declares or assigns. */
  assigned: string[];
  /** The nearest function around it that has a name. */
  owner?: { name: string; firstLine: number; lastLine: number };
  /** Whether it is the call of a function that has no name. */
  isCallback?: boolean;
  /** For an `if`: the strings that are written in its branches. */
  branchTexts?: string[];
}

/** One run of a site. */
export interface TraceEvent {
  /** Counted from 0. A jump shows that events were left out. */
  index: number;
  site: number;
  /** A number for each call of a function, and 0 for the top level of a file. */
  call: number;
  /** How many calls of the student's functions are in progress. */
  depth: number;
  /** The value of the site's expression, or what it threw. */
  value: Value;
  threw?: true;
  /** One for each of the site's variables. A variable that cannot be read is an empty list. */
  variables: ([Value] | [])[];
  /** The length of the printed text by then. */
  printedLength: number;
}

export interface RecordedTrace {
  events: TraceEvent[];
  /** How many there were, with those that were left out. */
  eventCount: number;
  sitesRun: number[];
}

export interface TraceRequest {
  /** Recording ends once the character at this offset has been printed. */
  untilPrinted?: number;
  /** Stops the code after its first events. This is for code that is known not to finish. */
  stopsEarly?: boolean;
  /** In a suite: the index of the one test to record. */
  test?: number;
}

/** What traced code calls as it runs. `Call` and `Step` are passed back unread. Each function of `read` gives a variable. */
export interface Tracer<Call = unknown, Step = unknown> {
  enter(site: number, read: (() => unknown)[]): Call;
  /** Without `read`, the site is a part, and its statement stays the one that is running. */
  begin(site: number, call: Call | undefined, read?: (() => unknown)[]): Step;
  finish<Result>(step: Step, value: Result): Result;
  /** Finishes a step that ends its call. */
  leave<Result>(step: Step, value: Result): Result;
  /** The call is about to await or yield, so its caller goes on. */
  pause<Result>(call: Call | undefined, value: Result): Result;
  /** An error ends the call. */
  fail<Thrown>(call: Call, error: Thrown): Thrown;
}
