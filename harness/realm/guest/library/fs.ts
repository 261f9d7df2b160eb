import { wrongType } from '../node/errors.js';
import type { World } from '../world.js';
import { Disk, type PathLike } from './support/disk.js';
import { FileContents, type Options } from './support/file-contents.js';
import { contentOperations, type Operations, treeOperations } from './support/file-operations.js';
import { createReadStream, createWriteStream } from './support/file-streams.js';
import { share, unsupported } from './support/share.js';

type Operation = (...args: unknown[]) => unknown;

const UNSUPPORTED = 'chmod link symlink readlink mkdtemp opendir truncate utimes';

function mapOperations(operations: Operations, suffix: string, wrap: (operation: Operation) => Operation): Operations {
  const entries = Object.entries(operations);
  return Object.fromEntries(entries.map(([name, operation]) => [name + suffix, wrap(operation as Operation)]));
}

/** Does the work at once and reports it in a later turn. Only a failure of the file system goes to the callback. */
function withCallback(world: World, operation: Operation): Operation {
  return (...args) => {
    const callback = args.pop();
    if (typeof callback !== 'function') throw wrongType('cb', 'of type function', callback);
    try {
      const result = operation(...args);
      world.later(() => (result === undefined ? callback(null) : callback(null, result)));
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      world.later(() => callback(error));
    }
  };
}

function withPromise(world: World, operation: Operation): Operation {
  const start = withCallback(world, operation);
  return (...args) =>
    new Promise((resolve, reject) => {
      start(...args, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result)));
    });
}

/** What `open` of `fs/promises` gives. */
function fileHandle(world: World, contents: FileContents, fd: number): object {
  const write = (data: unknown): void => contents.write(fd, data);
  const readFile = (options?: Options): unknown => contents.read(fd, options);
  const operations = { readFile, write, writeFile: write, appendFile: write, close() {} };
  return {
    fd,
    ...mapOperations(operations, '', (operation) => withPromise(world, operation)),
    readLines: () =>
      world
        .library<{ createInterface(input: object): object }>('readline')
        .createInterface(createReadStream(world, contents, fd)),
  };
}

export default (world: World): object => {
  const disk = new Disk(world);
  const contents = new FileContents(world, disk);
  const operations = {
    ...contentOperations(contents),
    ...treeOperations(disk),
    ...unsupported(world, 'fs', UNSUPPORTED),
  };
  const constants = share(world, { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 });
  const open = (file: PathLike, flag?: string): object => fileHandle(world, contents, contents.open(file, flag));
  const promises = mapOperations({ ...operations, open }, '', (operation) => withPromise(world, operation));

  return share(world, {
    ...mapOperations(operations, 'Sync', (operation) => operation),
    ...mapOperations(operations, '', (operation) => withCallback(world, operation)),
    ...unsupported(world, 'fs', 'watch watchFile'),
    existsSync: (file?: PathLike) => Boolean(file) && (file === '/dev/stdin' || disk.kind(file!) !== undefined),
    createReadStream: (file: PathLike, options?: Options) => createReadStream(world, contents, file, options),
    createWriteStream: (file: PathLike, options?: Options) => createWriteStream(world, contents, file, options),
    constants,
    promises: share(world, { ...promises, constants }),
  });
};
