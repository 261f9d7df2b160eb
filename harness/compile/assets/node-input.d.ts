// The modules that read input and files.
/* eslint-disable @typescript-eslint/no-explicit-any, @typescript-eslint/no-require-imports */

declare module 'readline' {
  export import promises = require('readline/promises');
  interface ReadLineOptions {
    input: NodeJS.ReadableStream;
    output?: NodeJS.WritableStream | undefined;
    prompt?: string | undefined;
    completer?: ((line: string, ...rest: any[]) => unknown) | undefined;
    [option: string]: unknown;
  }
  interface LineSource extends NodeJS.EventEmitter<{ line: [line: string] }>, AsyncIterable<string> {
    readonly line: string;
    readonly terminal: boolean;
    readonly closed: boolean;
    prompt(preserveCursor?: boolean): void;
    setPrompt(prompt: string): void;
    getPrompt(): string;
    write(text: string | Buffer | null | undefined, key?: Key): void;
    pause(): this;
    resume(): this;
    close(): void;
    [Symbol.asyncIterator](): AsyncIterableIterator<string, any>;
  }
  interface Interface extends LineSource {
    question(text: string, answer: (line: string) => void): void;
    question(text: string, options: object, answer: (line: string) => void): void;
  }
  const Interface: new (options: ReadLineOptions) => Interface;
  type ReadLine = Interface;
  type Key = { sequence?: string; name?: string; ctrl?: boolean; meta?: boolean; shift?: boolean };
  function createInterface(options: ReadLineOptions): Interface;
  function createInterface(input: NodeJS.ReadableStream, output?: NodeJS.WritableStream, ...rest: any[]): Interface;
  function emitKeypressEvents(stream: NodeJS.ReadableStream, lines?: LineSource): void;
  function clearLine(stream: NodeJS.WritableStream, side: number): boolean;
  function clearScreenDown(stream: NodeJS.WritableStream): boolean;
  function cursorTo(stream: NodeJS.WritableStream, x: number, y?: number): boolean;
  function moveCursor(stream: NodeJS.WritableStream, dx: number, dy: number): boolean;
}

declare module 'readline/promises' {
  type ReadLineOptions = import('readline').ReadLineOptions;
  type LineSource = import('readline').LineSource;
  interface Interface extends LineSource {
    question(text: string, options?: object): Promise<string>;
  }
  const Interface: new (options: ReadLineOptions) => Interface;
  function createInterface(options: ReadLineOptions): Interface;
  function createInterface(input: NodeJS.ReadableStream, output?: NodeJS.WritableStream, ...rest: any[]): Interface;
}

declare module 'prompt-sync' {
  function PromptSync(config?: PromptSync.Config): PromptSync.Prompt;
  namespace PromptSync {
    type Config = Record<string, unknown>;
    type Option = Record<string, unknown>;
    interface Prompt {
      (question?: string | Option, fallback?: string | Option, options?: Option): string;
      hide(question?: string): string;
    }
  }
  export = PromptSync;
}

declare module 'readline-sync' {
  type OptionType = string | number | RegExp | ((input: string) => unknown);
  interface BasicOptions {
    limit?: OptionType | readonly OptionType[] | null;
    [option: string]: unknown;
  }
  function question(query?: unknown, options?: BasicOptions): string;
  function questionInt(query?: unknown, options?: BasicOptions): number;
  function questionFloat(query?: unknown, options?: BasicOptions): number;
  function questionEMail(query?: unknown, options?: BasicOptions): string;
  function questionNewPassword(query?: unknown, options?: BasicOptions): string;
  function prompt(options?: BasicOptions): string;
  function promptLoop(handle: (input: string) => unknown, options?: BasicOptions): void;
  function keyIn(query?: unknown, options?: BasicOptions): string;
  function keyInYN(query?: unknown, options?: BasicOptions): boolean | string;
  function keyInYNStrict(query?: unknown, options?: BasicOptions): boolean;
  function keyInPause(query?: unknown, options?: BasicOptions): void;
  function keyInSelect(items: readonly unknown[], query?: unknown, options?: BasicOptions): number;
  function setDefaultOptions(options?: BasicOptions): BasicOptions;
}

declare module 'fs' {
  export import promises = require('fs/promises');
  type PathLike = string | Buffer | URL;
  type PathOrFileDescriptor = PathLike | number;
  type Data = string | ArrayBufferView;
  type AsText = BufferEncoding | { encoding: BufferEncoding; flag?: string };
  type AsBytes = { encoding?: null; flag?: string } | null;
  type WriteFileOptions = string | object | null;
  type NoParamCallback = (error: NodeJS.ErrnoException | null) => void;
  type Callback<Result> = (error: NodeJS.ErrnoException | null, result: Result) => void;
  type Kind = Record<'isFile' | 'isDirectory' | 'isSymbolicLink', () => boolean>;
  type Stats = Kind & Record<'size' | 'mtimeMs', number> & Record<'atime' | 'mtime' | 'ctime' | 'birthtime', Date>;
  type Dirent = Kind & { name: string };
  type ReadStream = NodeJS.ReadableStream<string | Buffer>;
  type WriteStream = NodeJS.WritableStream & { close(done?: NoParamCallback): void };
  interface Change<Args extends unknown[]> {
    (...args: [...Args, done: NoParamCallback]): void;
    (...args: [...Args, options: WriteFileOptions | number, done: NoParamCallback]): void;
  }
  const constants: Record<'F_OK' | 'R_OK' | 'W_OK' | 'X_OK', number>;
  function readFileSync(file: PathOrFileDescriptor, options?: AsBytes): Buffer;
  function readFileSync(file: PathOrFileDescriptor, options: AsText): string;
  function readFileSync(file: PathOrFileDescriptor, options?: WriteFileOptions): string | Buffer;
  function writeFileSync(file: PathOrFileDescriptor, data: Data, options?: WriteFileOptions): void;
  function appendFileSync(file: PathOrFileDescriptor, data: Data, options?: WriteFileOptions): void;
  function existsSync(file: PathLike): boolean;
  function accessSync(file: PathLike, mode?: number): void;
  function statSync(file: PathLike, options?: object): Stats;
  function lstatSync(file: PathLike, options?: object): Stats;
  function realpathSync(file: PathLike): string;
  function readdirSync(folder: PathLike, options: { withFileTypes: true; recursive?: boolean }): Dirent[];
  function readdirSync(folder: PathLike, options?: WriteFileOptions): string[];
  function mkdirSync(folder: PathLike, options?: object | number): string | undefined;
  function rmdirSync(folder: PathLike, options?: object): void;
  function rmSync(file: PathLike, options?: object): void;
  function unlinkSync(file: PathLike): void;
  function renameSync(from: PathLike, to: PathLike): void;
  function copyFileSync(from: PathLike, to: PathLike, mode?: number): void;
  function cpSync(from: PathLike, to: PathLike, options?: object): void;
  function openSync(file: PathLike, flag?: string, mode?: number): number;
  function closeSync(fd: number): void;
  function readSync(fd: number, target: ArrayBufferView, ...rest: unknown[]): number;
  function writeSync(fd: number, data: Data, ...rest: unknown[]): number;
  function readFile(file: PathOrFileDescriptor, options: AsText, done: Callback<string>): void;
  function readFile(file: PathOrFileDescriptor, options: AsBytes | undefined, done: Callback<Buffer>): void;
  function readFile(file: PathOrFileDescriptor, done: Callback<Buffer>): void;
  namespace readFile {
    const __promisify__: typeof import('fs/promises').readFile;
  }
  function stat(file: PathLike, done: Callback<Stats>): void;
  function lstat(file: PathLike, done: Callback<Stats>): void;
  function open(file: PathLike, flag: string, done: Callback<number>): void;
  function readdir(folder: PathLike, options: { withFileTypes: true }, done: Callback<Dirent[]>): void;
  function readdir(folder: PathLike, options: WriteFileOptions, done: Callback<string[]>): void;
  function readdir(folder: PathLike, done: Callback<string[]>): void;
  const writeFile: Change<[PathOrFileDescriptor, Data]> & { __promisify__: typeof import('fs/promises').writeFile };
  const appendFile: typeof writeFile;
  const access: Change<[PathLike]>, mkdir: typeof access, rmdir: typeof access, rm: typeof access;
  const unlink: typeof access, close: Change<[number]>;
  const rename: Change<[PathLike, PathLike]>, copyFile: typeof rename, cp: typeof rename;
  function createReadStream(file: PathLike, options?: WriteFileOptions): ReadStream;
  function createWriteStream(file: PathLike, options?: WriteFileOptions): WriteStream;
}

declare module 'fs/promises' {
  import type { AsBytes, AsText, Data, Dirent, PathLike, Stats, WriteFileOptions } from 'fs';
  const constants: typeof import('fs').constants;
  interface FileHandle extends Record<'write' | 'writeFile' | 'appendFile', (data: Data) => Promise<void>> {
    fd: number;
    readFile(options?: AsBytes): Promise<Buffer>;
    readFile(options: AsText): Promise<string>;
    readLines(options?: object): import('readline').Interface;
    close(): Promise<void>;
  }
  function readFile(file: PathLike, options?: AsBytes): Promise<Buffer>;
  function readFile(file: PathLike, options: AsText): Promise<string>;
  function writeFile(file: PathLike, data: Data, options?: WriteFileOptions): Promise<void>;
  function appendFile(file: PathLike, data: Data, options?: WriteFileOptions): Promise<void>;
  function access(file: PathLike, mode?: number): Promise<void>;
  function stat(file: PathLike): Promise<Stats>;
  function lstat(file: PathLike): Promise<Stats>;
  function realpath(file: PathLike): Promise<string>;
  function readdir(folder: PathLike, options: { withFileTypes: true; recursive?: boolean }): Promise<Dirent[]>;
  function readdir(folder: PathLike, options?: WriteFileOptions): Promise<string[]>;
  function mkdir(folder: PathLike, options?: object | number): Promise<string | undefined>;
  function rmdir(folder: PathLike, options?: object): Promise<void>;
  function rm(file: PathLike, options?: object): Promise<void>;
  function unlink(file: PathLike): Promise<void>;
  function rename(from: PathLike, to: PathLike): Promise<void>;
  function copyFile(from: PathLike, to: PathLike, mode?: number): Promise<void>;
  function cp(from: PathLike, to: PathLike, options?: object): Promise<void>;
  function open(file: PathLike, flag?: string): Promise<FileHandle>;
}

declare module 'stream/consumers' {
  function text(stream: AsyncIterable<unknown>): Promise<string>;
  function json(stream: AsyncIterable<unknown>): Promise<any>;
  function buffer(stream: AsyncIterable<unknown>): Promise<Buffer>;
}

declare module 'path' {
  type ParsedPath = Record<'root' | 'dir' | 'base' | 'ext' | 'name', string>;
  const sep: string, delimiter: string, posix: typeof import('path');
  function join(...parts: string[]): string;
  function resolve(...parts: string[]): string;
  function normalize(path: string): string;
  function relative(from: string, to: string): string;
  function dirname(path: string): string;
  function basename(path: string, ending?: string): string;
  function extname(path: string): string;
  function isAbsolute(path: string): boolean;
  function parse(path: string): ParsedPath;
  function format(parts: Partial<ParsedPath>): string;
}
