import { wrongType } from '../node/errors.js';
import type { RealmRuntime } from '../runtime.js';
import type { EventsModule } from './events.js';
import type { StreamsLibrary } from './streams.js';
import { Disk, type PathLike } from './support/disk.js';
import { encodingOf, FileContents, type FileOptions, flagOf, type Target } from './support/file-contents.js';
import { contentOperations, type Operations, treeOperations } from './support/file-operations.js';
import type { ReadStream } from './support/read-stream.js';
import { share, unsupported } from './support/share.js';

function createReadStream(
  runtime: RealmRuntime,
  contents: FileContents,
  file: Target,
  options?: FileOptions,
): ReadStream {
  const { openText } = runtime.library<StreamsLibrary>('streams');
  try {
    const stream = openText(contents.read(file, 'utf8') as string);
    if (encodingOf(options)) stream.setEncoding(encodingOf(options));
    return stream;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const stream = openText('');
    runtime.later(() => stream.removeAllListeners('data').removeAllListeners('end').emit('error', error));
    return stream;
  }
}

function createWriteStream(
  runtime: RealmRuntime,
  contents: FileContents,
  file: PathLike,
  options?: FileOptions,
): object {
  const fd = contents.open(file, flagOf(options) ?? 'w');
  const stream = new (runtime.library<EventsModule>('events'))();
  const callbackIn = (args: unknown[]): (() => void) =>
    (args.find((argument) => typeof argument === 'function') as (() => void) | undefined) ?? (() => {});

  function write(data: unknown, ...rest: unknown[]): boolean {
    contents.write(fd, data);
    runtime.later(callbackIn(rest));
    return true;
  }
  function end(...args: unknown[]): object {
    if (args[0] !== undefined && typeof args[0] !== 'function') contents.write(fd, args[0]);
    runtime.later(() => {
      callbackIn(args)();
      stream.emit('finish');
      stream.emit('close');
    });
    return stream;
  }
  return Object.assign(stream, { write, end, close: end });
}

type Operation = (...args: unknown[]) => unknown;

const UNSUPPORTED = 'chmod link symlink readlink mkdtemp opendir truncate utimes';

function mapOperations(operations: Operations, suffix: string, wrap: (operation: Operation) => Operation): Operations {
  const entries = Object.entries(operations);
  return Object.fromEntries(entries.map(([name, operation]) => [name + suffix, wrap(operation as Operation)]));
}

/** Does the work at once and reports it in a later turn. Only a failure of the file system goes to the callback. */
function withCallback(runtime: RealmRuntime, operation: Operation): Operation {
  return (...args) => {
    const callback = args.pop();
    if (typeof callback !== 'function') throw wrongType('cb', 'of type function', callback);
    try {
      const result = operation(...args);
      runtime.later(() => (result === undefined ? callback(null) : callback(null, result)));
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
      runtime.later(() => callback(error));
    }
  };
}

function withPromise(runtime: RealmRuntime, operation: Operation): Operation {
  const start = withCallback(runtime, operation);
  return (...args) =>
    new Promise((resolve, reject) => {
      start(...args, (error: unknown, result: unknown) => (error ? reject(error) : resolve(result)));
    });
}

/** What `open` of `fs/promises` gives. */
function fileHandle(runtime: RealmRuntime, contents: FileContents, fd: number): object {
  const write = (data: unknown): void => contents.write(fd, data);
  const readFile = (options?: FileOptions): unknown => contents.read(fd, options);
  const operations = { readFile, write, writeFile: write, appendFile: write, close() {} };
  return {
    fd,
    ...mapOperations(operations, '', (operation) => withPromise(runtime, operation)),
    readLines: () =>
      runtime
        .library<{ createInterface(input: object): object }>('readline')
        .createInterface(createReadStream(runtime, contents, fd)),
  };
}

export default (runtime: RealmRuntime): object => {
  const disk = new Disk(runtime);
  const contents = new FileContents(runtime, disk);
  const operations = {
    ...contentOperations(contents),
    ...treeOperations(disk),
    ...unsupported(runtime, 'fs', UNSUPPORTED),
  };
  const constants = share(runtime, { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 });
  const open = (file: PathLike, flag?: string): object => fileHandle(runtime, contents, contents.open(file, flag));
  const promises = mapOperations({ ...operations, open }, '', (operation) => withPromise(runtime, operation));

  return share(runtime, {
    ...mapOperations(operations, 'Sync', (operation) => operation),
    ...mapOperations(operations, '', (operation) => withCallback(runtime, operation)),
    ...unsupported(runtime, 'fs', 'watch watchFile'),
    existsSync: (file?: PathLike) => Boolean(file) && (file === '/dev/stdin' || disk.kind(file!) !== undefined),
    createReadStream: (file: PathLike, options?: FileOptions) => createReadStream(runtime, contents, file, options),
    createWriteStream: (file: PathLike, options?: FileOptions) => createWriteStream(runtime, contents, file, options),
    constants,
    promises: share(runtime, { ...promises, constants }),
  });
};
