import { wrongType } from '../../node/errors.js';
import { pathOfFileUrl, WORKING_FOLDER } from '../../node/paths.js';
import type { RealmRuntime } from '../../runtime.js';
import type { PathModule } from '../path.js';

export type PathLike = string | URL;

const FAILURES = {
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  ENOTEMPTY: [-39, 'directory not empty'],
} as const;

export function failure(code: keyof typeof FAILURES, syscall: string, file?: PathLike): Error {
  const [errno, meaning] = FAILURES[code];
  const path = file === undefined ? undefined : pathOfFileUrl(String(file));
  const error = new Error(`${code}: ${meaning}, ${syscall}${path === undefined ? '' : ` '${path}'`}`);
  return Object.assign(error, { errno, code, syscall }, path === undefined ? {} : { path });
}

/** The case's files as a tree. A folder exists if it holds a file or was made. */
export class Disk {
  readonly #runtime: RealmRuntime;
  readonly #path: PathModule;
  /** The folders that code has made. The value is true for one made while loading, which lasts through every call. */
  readonly #madeFolders = new Map<string, boolean>();

  constructor(runtime: RealmRuntime) {
    this.#runtime = runtime;
    this.#path = runtime.library('path');
    runtime.on('reset', () => this.#madeFolders.clear());
    runtime.on('loaded', () => this.#madeFolders.forEach((lasts, path) => lasts || this.#madeFolders.delete(path)));
  }

  kind(file: PathLike): 'file' | 'folder' | undefined {
    if (this.#runtime.files.has(this.#key(file))) return 'file';
    return this.#within(file).length > 0 ? 'folder' : undefined;
  }

  read(file: PathLike): string {
    const text = this.#runtime.files.get(this.#key(file));
    if (text === undefined) throw this.kind(file) ? failure('EISDIR', 'read') : failure('ENOENT', 'open', file);
    return text;
  }

  write(file: PathLike, text: string): void {
    if (this.kind(file) === 'folder') throw failure('EISDIR', 'open', file);
    if (!this.#hasParent(file)) throw failure('ENOENT', 'open', file);
    this.#runtime.files.set(this.#key(file), text);
  }

  /** The paths of all that is in a folder, at any depth, relative to it. */
  list(folder: PathLike): string[] {
    const kind = this.kind(folder);
    if (kind !== 'folder') throw failure(kind ? 'ENOTDIR' : 'ENOENT', 'scandir', folder);
    const paths = this.#within(folder).flatMap((path) => {
      const names = this.#path.relative(this.#absolute(folder), path).split('/');
      return names.map((_, index) => names.slice(0, index + 1).join('/'));
    });
    return [...new Set(paths)].filter((path) => path !== '').sort();
  }

  makeFolder(folder: PathLike, withParents: boolean): void {
    const kind = this.kind(folder);
    if (kind === 'file' || (kind && !withParents)) throw failure('EEXIST', 'mkdir', folder);
    if (!withParents && !this.#hasParent(folder)) throw failure('ENOENT', 'mkdir', folder);
    if (!kind) this.#madeFolders.set(this.#absolute(folder), this.#runtime.loading);
  }

  /** Removes a file, or a folder with all that is in it. The folder around it stays. */
  remove(file: PathLike): void {
    for (const path of this.#within(file)) {
      if (!this.#madeFolders.delete(path)) this.#runtime.files.delete(this.#key(path));
    }
    this.makeFolder(this.#path.dirname(this.#absolute(file)), true);
  }

  join(folder: PathLike, name: string): string {
    return this.#path.join(this.#absolute(folder), name);
  }

  #absolute(file: PathLike): string {
    if (typeof file !== 'string' && typeof file?.href !== 'string') {
      throw wrongType('path', 'of type string or an instance of Buffer or URL', file);
    }
    return this.#path.resolve(pathOfFileUrl(String(file)));
  }

  #key(file: PathLike): string {
    return this.#path.relative(WORKING_FOLDER, this.#absolute(file));
  }

  #hasParent(file: PathLike): boolean {
    return this.kind(this.#path.dirname(this.#absolute(file))) === 'folder';
  }

  /** The absolute paths of the files and made folders at or under a path. */
  #within(file: PathLike): string[] {
    const prefix = this.#absolute(file).replace(/\/?$/, '/');
    const files = [...this.#runtime.files.keys()].map((key) => this.#path.resolve(key));
    this.#runtime.charge(files.length + this.#madeFolders.size);
    return [WORKING_FOLDER, '/tmp', ...this.#madeFolders.keys(), ...files].filter((path) =>
      `${path}/`.startsWith(prefix),
    );
  }
}
