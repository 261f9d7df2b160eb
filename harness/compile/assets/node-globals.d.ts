// Node's globals, in short. Right code must get no error from these, so in doubt a type accepts more than Node's own.
// Callbacks and results are never left as `any`, though: the arrow functions applied to them would then be errors.
/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-unsafe-function-type, no-var */

declare function prompt(text?: string, fallback?: string): string;

declare var global: typeof globalThis;
declare var console: Console;
declare var process: NodeJS.Process;
declare var require: NodeJS.Require;
declare var module: NodeJS.Module;
declare var exports: any;
declare var __dirname: string;
declare var __filename: string;

declare function setTimeout<A extends any[]>(run: (...args: A) => void, ms?: number, ...args: A): NodeJS.Timeout;
declare function setTimeout(run: NodeJS.Callback, ms?: number, ...args: any[]): NodeJS.Timeout;
declare namespace setTimeout {
  const __promisify__: typeof import('timers/promises').setTimeout;
}
declare function setInterval<A extends any[]>(run: (...args: A) => void, ms?: number, ...args: A): NodeJS.Timeout;
declare function setInterval(run: NodeJS.Callback, ms?: number, ...args: any[]): NodeJS.Timeout;
declare function setImmediate<A extends any[]>(run: (...args: A) => void, ...args: A): NodeJS.Timeout;
declare function setImmediate(run: NodeJS.Callback, ...args: any[]): NodeJS.Timeout;
declare function clearTimeout(timer?: number | string | null): void;
declare function clearInterval(timer?: number | string | null): void;
declare function clearImmediate(timer?: number | null): void;
declare function queueMicrotask(run: () => void): void;

type NodeRequire = NodeJS.Require;
type NodeModule = NodeJS.Module;

interface ImportMeta {
  url: string;
  dirname: string;
  filename: string;
  main: boolean;
  resolve(specifier: string): string;
}

interface ErrorConstructor {
  captureStackTrace(target: object, constructor?: unknown): void;
  stackTraceLimit: number;
}

interface Console extends Record<NodeJS.ConsoleMethod, (...values: any[]) => void> {
  log(...values: any[]): void;
}

declare namespace NodeJS {
  // prettier-ignore
  type ConsoleMethod = 'info' | 'debug' | 'error' | 'warn' | 'trace' | 'assert' | 'clear' | 'dir' | 'dirxml' | 'table'
    | 'group' | 'groupCollapsed' | 'groupEnd' | 'count' | 'countReset' | 'time' | 'timeLog' | 'timeEnd' | 'timeStamp'
    | 'profile' | 'profileEnd';
  type Listener = (...args: any[]) => void;
  type Callback = Listener | Function;
  type Signals = `SIG${string}`;
  type Platform = string;
  type Dict<Value> = Record<string, Value | undefined>;
  type ArrayBufferView = globalThis.ArrayBufferView;
  type TypedArray = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

  /** Also a number, as in a browser, so that either annotation is right. */
  type Timeout = number & {
    ref(): Timeout;
    unref(): Timeout;
    refresh(): Timeout;
    close(): Timeout;
    hasRef(): boolean;
  };
  type Timer = Timeout;
  type Immediate = Timeout;

  interface ErrnoException extends Error {
    errno?: number;
    code?: string;
    path?: string;
    syscall?: string;
  }

  interface Require {
    (specifier: string): any;
    main: Module | undefined;
    cache: Dict<Module>;
    resolve(specifier: string): string;
  }

  interface Module {
    exports: any;
    id: string;
    filename: string;
    path: string;
    parent?: Module | null;
    require: Require;
  }

  interface EventEmitter<Events extends Record<keyof Events, any[]> = Record<any, any[]>> {
    on<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => void): this;
    on(event: any, listener: Listener): this;
    once<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => void): this;
    once(event: any, listener: Listener): this;
    addListener<Name extends keyof Events>(event: Name, listener: (...args: Events[Name]) => void): this;
    addListener(event: any, listener: Listener): this;
    prependListener(event: any, listener: Listener): this;
    prependOnceListener(event: any, listener: Listener): this;
    off(event: any, listener: Listener): this;
    removeListener(event: any, listener: Listener): this;
    removeAllListeners(event?: any): this;
    emit(event: any, ...args: any[]): boolean;
    listeners(event: any): any[];
    rawListeners(event: any): any[];
    listenerCount(event: any, listener?: any): number;
    eventNames(): (string | symbol)[];
    setMaxListeners(count: number): this;
    getMaxListeners(): number;
  }

  type StreamEvents<Chunk> = { data: [chunk: Chunk]; error: [error: ErrnoException] };

  interface ReadableStream<Chunk = any> extends EventEmitter<StreamEvents<Chunk>>, AsyncIterable<any> {
    setEncoding(encoding?: BufferEncoding): this;
    read(size?: number): any;
    resume(): this;
    pause(): this;
    isPaused(): boolean;
    destroy(error?: Error): this;
    pipe<Target>(target: Target, options?: object): Target;
  }

  interface WritableStream extends EventEmitter<StreamEvents<never>> {
    write(chunk: string | Uint8Array, done?: (error?: Error | null) => void): boolean;
    write(chunk: string | Uint8Array, encoding?: BufferEncoding, done?: (error?: Error | null) => void): boolean;
    end(chunk?: unknown, ...rest: unknown[]): this;
  }

  interface ReadStream extends ReadableStream<Buffer> {
    fd: number;
    isTTY: boolean;
    isRaw: boolean;
    setRawMode(isRaw: boolean): this;
    ref(): this;
    unref(): this;
  }

  interface WriteStream extends WritableStream {
    fd: number;
    isTTY: boolean;
    columns: number;
    rows: number;
    clearLine(side?: number, done?: () => void): boolean;
    clearScreenDown(done?: () => void): boolean;
    cursorTo(x: number, y?: number, done?: () => void): boolean;
    moveCursor(dx: number, dy: number, done?: () => void): boolean;
  }

  interface ProcessEnv {
    [name: string]: string | undefined;
  }

  type MemoryUsage = Record<'rss' | 'heapTotal' | 'heapUsed' | 'external' | 'arrayBuffers', number>;

  interface Process extends EventEmitter<{ exit: [code: number]; uncaughtException: [error: Error] }> {
    stdin: ReadStream;
    stdout: WriteStream;
    stderr: WriteStream;
    argv: string[];
    execArgv: string[];
    execPath: string;
    env: ProcessEnv;
    exitCode: any;
    platform: Platform;
    arch: string;
    pid: number;
    title: string;
    version: string;
    versions: Dict<string> & { node: string };
    hrtime: { (since?: [number, number]): [number, number]; bigint(): bigint };
    exit(code?: number | string | null): never;
    nextTick(run: Callback, ...args: any[]): void;
    openStdin(): ReadStream;
    cwd(): string;
    uptime(): number;
    memoryUsage(): MemoryUsage;
    cpuUsage(since?: object): { user: number; system: number };
    emitWarning(warning: string | Error, ...rest: unknown[]): void;
  }

  type BufferNumber =
    `${'Int' | 'UInt' | 'Uint'}${8 | `${16 | 32 | ''}${'LE' | 'BE'}`}` | `${'Float' | 'Double'}${'LE' | 'BE'}`;
  type BufferBigInt = `Big${'Int' | 'UInt'}64${'LE' | 'BE'}`;
  type BufferAccess = Record<`read${BufferNumber}`, (offset?: number, length?: number) => number> &
    Record<`read${BufferBigInt}`, (offset?: number) => bigint> &
    Record<`write${BufferNumber | BufferBigInt}`, (value: number | bigint, offset?: number, length?: number) => number>;
}

// prettier-ignore
type BufferEncoding = 'ascii' | 'utf8' | 'utf-8' | 'utf16le' | 'utf-16le' | 'ucs2' | 'ucs-2' | 'base64' | 'base64url'
  | 'latin1' | 'binary' | 'hex';

interface Buffer<Bytes extends ArrayBufferLike = ArrayBuffer> extends Uint8Array<Bytes>, NodeJS.BufferAccess {
  toString(encoding?: BufferEncoding, start?: number, end?: number): string;
  toJSON(): { type: 'Buffer'; data: number[] };
  write(text: string, ...rest: (number | BufferEncoding)[]): number;
  slice(start?: number, end?: number): Buffer;
  subarray(start?: number, end?: number): Buffer<Bytes>;
  equals(other: Uint8Array): boolean;
  compare(other: Uint8Array, ...range: number[]): number;
  copy(target: Uint8Array, ...range: number[]): number;
  fill(value: string | number | Uint8Array, ...rest: any[]): this;
  indexOf(value: string | number | Uint8Array, ...rest: any[]): number;
  lastIndexOf(value: string | number | Uint8Array, ...rest: any[]): number;
  includes(value: string | number | Uint8Array, ...rest: any[]): boolean;
}

declare var Buffer: {
  new (value: any, encoding?: BufferEncoding): Buffer;
  from(value: string | object, encodingOrOffset?: BufferEncoding | number, length?: number): Buffer;
  of(...bytes: number[]): Buffer;
  alloc(size: number, fill?: string | number | Uint8Array, encoding?: BufferEncoding): Buffer;
  allocUnsafe(size: number): Buffer;
  concat(parts: readonly Uint8Array[], length?: number): Buffer;
  compare(first: Uint8Array, second: Uint8Array): number;
  byteLength(value: string | object, encoding?: BufferEncoding): number;
  isBuffer(value: unknown): value is Buffer;
  isEncoding(name: string): name is BufferEncoding;
};
