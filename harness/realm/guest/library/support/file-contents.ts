import { wrongType } from '../../node/errors.js';
import type { RealmRuntime } from '../../runtime.js';
import type { BufferModule } from '../buffer.js';
import { type Disk, failure, type PathLike } from './disk.js';

export type Target = PathLike | number;
export type FileOptions = BufferEncoding | { encoding?: BufferEncoding | null; flag?: string; flags?: string } | null;

const DEVICES = new Map<unknown, number>([
  ['/dev/stdin', 0],
  ['/dev/fd/0', 0],
  ['/proc/self/fd/0', 0],
  ['/dev/tty', 0],
  ['/dev/stdout', 1],
  ['/dev/stderr', 2],
]);

export const encodingOf = (options?: FileOptions): BufferEncoding | undefined =>
  typeof options === 'string' ? options : (options?.encoding ?? undefined);

export const flagOf = (options?: FileOptions): string | undefined =>
  typeof options === 'object' ? (options?.flag ?? options?.flags) : undefined;

const isUtf8 = (encoding?: string): boolean => /^utf-?8$/i.test(encoding ?? '');

/** Reads and writes what is in files, by path or by descriptor. Descriptors 0 to 2 are the standard streams. */
export class FileContents {
  readonly #runtime: RealmRuntime;
  readonly #disk: Disk;
  readonly #opened = new Map<number, PathLike>();
  /** By descriptor: bytes that were fetched for `readSync` and did not fit. */
  readonly #unread = new Map<number, Buffer>();

  constructor(runtime: RealmRuntime, disk: Disk) {
    this.#runtime = runtime;
    this.#disk = disk;
    runtime.on('reset', () => [this.#opened, this.#unread].forEach((state) => state.clear()));
    runtime.on('loaded', () => this.#unread.clear());
  }

  get #Buffer(): BufferConstructor {
    return this.#runtime.library<BufferModule>('buffer').Buffer;
  }

  open(file: PathLike, flag = 'r'): number {
    if (DEVICES.has(file)) return DEVICES.get(file)!;
    if (flag.startsWith('r')) this.#disk.read(file);
    else this.write(file, '', { flag });
    const fd = this.#opened.size + 3;
    this.#opened.set(fd, file);
    return fd;
  }

  read(target: Target, options?: FileOptions): string | Buffer {
    const file = this.#resolve(target);
    if (typeof file === 'number' && file !== 0) throw failure('EBADF', 'read');
    const text = file === 0 ? this.#runtime.readRest() : this.#disk.read(file as PathLike);
    const encoding = encodingOf(options);
    if (isUtf8(encoding)) return text;
    this.#runtime.charge(text.length >> 3);
    const bytes = this.#Buffer.from(text);
    return encoding ? bytes.toString(encoding) : bytes;
  }

  /** Standard input gives a line at a time, as a terminal does. */
  readInto(fd: number, target: Uint8Array, offset: number, length: number): number {
    if (fd === 0 && !this.#unread.get(0)?.length) {
      const line = this.#runtime.readLine();
      this.#unread.set(0, this.#Buffer.from(line === null ? '' : `${line}\n`));
    }
    const unread = this.#unread.get(fd) ?? (this.read(fd) as Buffer);
    const taken = unread.subarray(0, length);
    target.set(taken, offset);
    this.#unread.set(fd, unread.subarray(length));
    return taken.length;
  }

  write(target: Target, data: unknown, options?: FileOptions, defaultFlag = 'w'): void {
    const text = this.#textOf(data, encodingOf(options));
    const file = this.#resolve(target);
    if (typeof file === 'number') return file === 2 ? undefined : this.#runtime.print(text);
    const flag = typeof target === 'number' ? 'a' : (flagOf(options) ?? defaultFlag);
    const exists = this.#disk.kind(file) === 'file';
    if (exists && flag.includes('x')) throw failure('EEXIST', 'open', file);
    this.#disk.write(file, exists && flag.startsWith('a') ? this.#disk.read(file) + text : text);
  }

  #resolve(target: Target): Target {
    if (typeof target !== 'number') return DEVICES.get(target) ?? target;
    const file = target < 3 ? target : this.#opened.get(target);
    if (file === undefined) throw failure('EBADF', 'fstat');
    return file;
  }

  #textOf(data: unknown, encoding: BufferEncoding = 'utf8'): string {
    if (typeof data === 'string') return isUtf8(encoding) ? data : this.#Buffer.from(data, encoding).toString();
    if (data instanceof Uint8Array) return this.#Buffer.from(data).toString();
    throw wrongType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  }
}
