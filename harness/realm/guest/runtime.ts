/**
 * What the realm offers to the code that stands in for Node. One runtime serves a whole realm; the input, output, files,
 * clock and random stream behind it are those of the case that is running.
 */
export interface RealmRuntime {
  /** True while a file's top level runs before a function's or class's case. A program is never loading. */
  readonly loading: boolean;
  /** False once printed text is being dropped, so that formatting it can be skipped. */
  readonly printing: boolean;
  print(text: string): void;
  /** Prints an answer and a line break, as a terminal shows what is typed. */
  echo(answer: string): void;
  /** The next line of input without its line break, or null at the end. */
  readLine(): string | null;
  /** All the input that is left. */
  readRest(): string;
  /** Throws, because code asked for input and none is left. If uncaught, that ends a program quietly and fails a function. */
  endOfInput(): never;
  /** Does the same for `prompt`, but gives null once if the job's `atEndOfInput` says so. */
  noAnswer(): null;
  exit(code: number): never;
  /** The files of the case, by path relative to the working folder. Changes are recorded. */
  readonly files: Map<string, string>;
  /** Runs a callback in a later turn of the event loop, as finished input or output does. Dropped after loading. */
  later(callback: () => void): void;
  nextTick(callback: () => void): void;
  /** Virtual milliseconds since the case began. */
  elapsed(): number;
  /** The stream behind `Math.random`. */
  random(): number;
  /** Spends steps on work that has no counter of its own. */
  charge(steps: number): void;
  /** An error that is the sandbox's refusal and not the code's own `throw`. */
  refusal(message: string): Error;
  /** A function's true text, which `toString` gives only for the solution's own. */
  sourceText(code: unknown): string;
  /**
   * `reset`: before each case's files are loaded. `loaded`: between loading and the call.
   * `idle`: nothing is left to run; the case goes on if a listener schedules more.
   */
  on(event: 'reset' | 'loaded' | 'idle', listener: () => void): void;
  /** Tracks an object that cases share. A change to it taints the realm, which is then not used for another case. */
  trackChanges(shared: object): void;
  /** What `library/<name>.ts` gives. It is loaded on first use, and its default export is called with this runtime. */
  library<Library>(name: string): Library;
}
