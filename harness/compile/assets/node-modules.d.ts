// The other modules that code may use.
/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-declaration-merging, @typescript-eslint/no-empty-object-type */

declare module 'assert' {
  function assert(value: unknown, message?: string | Error): asserts value;
  namespace assert {
    type Comparison = (actual: unknown, expected: unknown, message?: string | Error) => void;
    type Expected = string | RegExp | ((error: any) => unknown) | object;
    class AssertionError extends Error {
      constructor(options?: object);
      actual: unknown;
      expected: unknown;
      operator: string;
      generatedMessage: boolean;
      code: 'ERR_ASSERTION';
    }
    const strict: typeof assert;
    const equal: Comparison, notEqual: Comparison, deepEqual: Comparison, notDeepEqual: Comparison;
    const notStrictEqual: Comparison, notDeepStrictEqual: Comparison, match: Comparison, doesNotMatch: Comparison;
    function ok(value: unknown, message?: string | Error): asserts value;
    function strictEqual<Value>(actual: unknown, expected: Value, message?: string | Error): asserts actual is Value;
    function deepStrictEqual<Value>(
      actual: unknown,
      expected: Value,
      message?: string | Error,
    ): asserts actual is Value;
    function ifError(value: unknown): asserts value is null | undefined;
    function fail(message?: unknown): never;
    function throws(run: () => unknown, expected?: Expected, message?: string | Error): void;
    function doesNotThrow(run: () => unknown, expected?: Expected, message?: string | Error): void;
    function rejects(run: object, expected?: Expected, message?: string | Error): Promise<void>;
    function doesNotReject(run: object, expected?: Expected, message?: string | Error): Promise<void>;
  }
  export = assert;
}

declare module 'events' {
  interface EventEmitter<Events extends Record<keyof Events, any[]> = any> extends NodeJS.EventEmitter<
    0 extends 1 & Events ? Record<any, any[]> : Events
  > {}
  class EventEmitter<Events extends Record<keyof Events, any[]> = any> {
    constructor(options?: object);
  }
  import Self = EventEmitter;
  namespace EventEmitter {
    let defaultMaxListeners: number;
    function once(emitter: object, event: string | symbol, options?: object): Promise<any[]>;
    function on(emitter: object, event: string | symbol, options?: object): AsyncIterableIterator<any[]>;
    function getEventListeners(emitter: object, event: string | symbol): NodeJS.Listener[];
    function setMaxListeners(count?: number, ...emitters: object[]): void;
    export { Self as EventEmitter, defaultMaxListeners, once, on, getEventListeners, setMaxListeners };
  }
  export = EventEmitter;
}

declare module 'util' {
  type InspectOptions = Record<string, any>;
  type InspectOptionsStylized = InspectOptions;
  type Done<Result> = (error: any, result: Result) => void;
  type Is<Type> = (value: unknown) => value is Type;
  function format(...values: any[]): string;
  function formatWithOptions(options: InspectOptions, ...values: any[]): string;
  function inspect(value: unknown, options?: InspectOptions | boolean, depth?: number | null, colors?: boolean): string;
  namespace inspect {
    const custom: unique symbol;
    let defaultOptions: InspectOptions, styles: Record<string, string>, colors: Record<string, [number, number]>;
  }
  function promisify<Promised>(original: { __promisify__: Promised }): Promised;
  function promisify<Args extends any[], Result>(
    original: (...args: [...Args, Done<Result>]) => void,
  ): (...args: Args) => Promise<Result>;
  function promisify(original: CallableFunction): (...args: any[]) => Promise<any>;
  namespace promisify {
    const custom: unique symbol;
  }
  function callbackify<Args extends any[], Result>(
    original: (...args: Args) => Promise<Result>,
  ): (...args: [...Args, Done<Result>]) => void;
  function deprecate<Original>(original: Original, message: string, code?: string): Original;
  function debuglog(section: string): (...values: unknown[]) => void;
  function inherits(child: unknown, parent: unknown): void;
  function isArray(value: unknown): value is unknown[];
  function isDeepStrictEqual(first: unknown, second: unknown): boolean;
  function styleText(format: string | readonly string[], text: string, options?: object): string;
  function stripVTControlCharacters(text: string): string;
  const types: Record<string, any> & {
    isDate: Is<Date>;
    isRegExp: Is<RegExp>;
    isNativeError: Is<Error>;
    isPromise: Is<Promise<unknown>>;
    isMap: Is<Map<unknown, unknown>>;
    isSet: Is<Set<unknown>>;
  };
  export import TextEncoder = globalThis.TextEncoder;
  export import TextDecoder = globalThis.TextDecoder;
}

declare module 'crypto' {
  type UUID = ReturnType<typeof crypto.randomUUID>;
  type BinaryLike = string | ArrayBufferView;
  type Done<Result> = (error: Error | null, result: Result) => void;
  interface Hash {
    update(data: BinaryLike, encoding?: BufferEncoding): Hash;
    digest(): Buffer;
    digest(encoding: BufferEncoding): string;
  }
  type Hmac = Hash;
  const webcrypto: typeof crypto,
    getRandomValues: typeof crypto.getRandomValues,
    randomFillSync: typeof getRandomValues;
  function randomUUID(options?: object): UUID;
  function randomInt(minOrMax: number, max?: number): number;
  function randomInt(max: number, done: Done<number>): void;
  function randomInt(min: number, max: number, done: Done<number>): void;
  function randomBytes(size: number): Buffer;
  function randomBytes(size: number, done: Done<Buffer>): void;
  function createHash(algorithm: string): Hash;
  function createHmac(algorithm: string, key: BinaryLike): Hmac;
  function timingSafeEqual(first: ArrayBufferView, second: ArrayBufferView): boolean;
}

declare module 'os' {
  const EOL: string;
  const platform: () => string, type: () => string, arch: () => string, endianness: () => string;
  const homedir: () => string, tmpdir: () => string, hostname: () => string, availableParallelism: () => number;
}

declare module 'url' {
  export import URL = globalThis.URL;
  export import URLSearchParams = globalThis.URLSearchParams;
  function fileURLToPath(url: string | URL): string;
  function pathToFileURL(path: string): URL;
}

declare module 'timers' {
  export import promises = require('timers/promises');
  export import setTimeout = globalThis.setTimeout;
  export import setInterval = globalThis.setInterval;
  export import setImmediate = globalThis.setImmediate;
  export import clearTimeout = globalThis.clearTimeout;
  export import clearInterval = globalThis.clearInterval;
  export import clearImmediate = globalThis.clearImmediate;
}

declare module 'timers/promises' {
  function setTimeout<Value = void>(ms?: number, value?: Value, options?: object): Promise<Value>;
  function setImmediate<Value = void>(value?: Value, options?: object): Promise<Value>;
  function setInterval<Value = void>(ms?: number, value?: Value, options?: object): AsyncIterableIterator<Value>;
  const scheduler: { wait(ms: number, options?: object): Promise<void>; yield(): Promise<void> };
}

declare module 'buffer' {
  export import Buffer = globalThis.Buffer;
  export import atob = globalThis.atob;
  export import btoa = globalThis.btoa;
}

declare module 'perf_hooks' {
  export import performance = globalThis.performance;
}

declare module 'module' {
  function createRequire(file: string | URL): NodeJS.Require;
}

/** It cannot be used, but its classes are what the streams of `process` and `fs` are annotated with. */
declare module 'stream' {
  type Readable = NodeJS.ReadableStream;
  type Writable = NodeJS.WritableStream;
  const Readable: any, Writable: any, Transform: any, Duplex: any, PassThrough: any, Stream: any, pipeline: any;
}
