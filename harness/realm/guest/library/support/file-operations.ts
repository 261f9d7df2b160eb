import { type Disk, failure, type PathLike } from './disk.js';
import type { FileContents, FileOptions, Target } from './file-contents.js';

export type Operations = Record<string, (...args: never[]) => unknown>;

function byteLength(text: string): number {
  return encodeURIComponent(text.replace(/\p{Surrogate}/gu, '\ufffd')).replace(/%../g, '.').length;
}

function kindTests(kind: string | undefined): object {
  return { isFile: () => kind === 'file', isDirectory: () => kind === 'folder', isSymbolicLink: () => false };
}

/** What `fs` does to the contents of files, by the name that it has without `Sync`. */
export function contentOperations(contents: FileContents): Operations {
  return {
    readFile: (target: Target, options?: FileOptions) => contents.read(target, options),
    writeFile: (target: Target, data: unknown, options?: FileOptions) => contents.write(target, data, options),
    appendFile: (target: Target, data: unknown, options?: FileOptions) => contents.write(target, data, options, 'a'),
    open: (file: PathLike, flag?: string) => contents.open(file, flag),
    close() {},
    read(fd: number, target: Uint8Array, start?: number | { offset?: number; length?: number }, count?: number) {
      const { offset, length } = typeof start === 'object' && start ? start : { offset: start, length: count };
      return contents.readInto(fd, target, offset ?? 0, length ?? target.length - (offset ?? 0));
    },
    write(fd: number, data: string | Uint8Array) {
      contents.write(fd, data);
      return typeof data === 'string' ? byteLength(data) : data.length;
    },
  };
}

/** What `fs` does to the tree of files and folders. */
export function treeOperations(disk: Disk): Operations {
  function kindOf(file: PathLike, syscall: string): 'file' | 'folder' {
    const kind = disk.kind(file);
    if (!kind) throw failure('ENOENT', syscall, file);
    return kind;
  }

  function stat(file: PathLike, options?: { throwIfNoEntry?: boolean }): object | undefined {
    if (options?.throwIfNoEntry === false && !disk.kind(file)) return undefined;
    const kind = kindOf(file, 'stat');
    const size = kind === 'file' ? byteLength(disk.read(file)) : 4096;
    const now = new Date();
    return { ...kindTests(kind), size, mtime: now, mtimeMs: now.getTime(), atime: now, ctime: now, birthtime: now };
  }

  function copy(from: PathLike, to: PathLike, syscall: string): void {
    if (kindOf(from, syscall) === 'file') return disk.write(to, disk.read(from));
    const names = disk.list(from).filter((path) => !path.includes('/'));
    disk.makeFolder(to, true);
    for (const name of names) copy(disk.join(from, name), disk.join(to, name), syscall);
  }

  return {
    stat,
    lstat: stat,
    access: (file: PathLike) => void kindOf(file, 'access'),
    realpath: (file: PathLike) => disk.join(file, ''),
    readdir(folder: PathLike, options?: { recursive?: boolean; withFileTypes?: boolean }) {
      const paths = disk.list(folder).filter((path) => options?.recursive || !path.includes('/'));
      if (!options?.withFileTypes) return paths;
      return paths.map((path) => ({ name: path.split('/').at(-1), ...kindTests(disk.kind(disk.join(folder, path))) }));
    },
    mkdir: (folder: PathLike, options?: { recursive?: boolean }) => disk.makeFolder(folder, !!options?.recursive),
    unlink(file: PathLike) {
      if (kindOf(file, 'unlink') === 'folder') throw failure('EISDIR', 'unlink', file);
      disk.remove(file);
    },
    rmdir(folder: PathLike, options?: { recursive?: boolean }) {
      if (kindOf(folder, 'rmdir') === 'file') throw failure('ENOTDIR', 'rmdir', folder);
      if (!options?.recursive && disk.list(folder).length > 0) throw failure('ENOTEMPTY', 'rmdir', folder);
      disk.remove(folder);
    },
    rm(file: PathLike, options?: { recursive?: boolean; force?: boolean }) {
      if (options?.force && !disk.kind(file)) return;
      if (kindOf(file, 'lstat') === 'folder' && !options?.recursive) throw failure('EISDIR', 'rm', file);
      disk.remove(file);
    },
    copyFile: (from: PathLike, to: PathLike) => copy(from, to, 'copyfile'),
    cp: (from: PathLike, to: PathLike) => copy(from, to, 'lstat'),
    rename(from: PathLike, to: PathLike) {
      copy(from, to, 'rename');
      if (disk.join(from, '') !== disk.join(to, '')) disk.remove(from);
    },
  };
}
