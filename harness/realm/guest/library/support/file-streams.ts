import type { World } from '../../world.js';
import type { EventsModule } from '../events.js';
import type { Streams } from '../streams.js';
import type { PathLike } from './disk.js';
import { encodingOf, type FileContents, flagOf, type Options, type Target } from './file-contents.js';
import type { ReadStream } from './read-stream.js';

export function createReadStream(world: World, contents: FileContents, file: Target, options?: Options): ReadStream {
  const { openText } = world.library<Streams>('streams');
  try {
    const stream = openText(contents.read(file, 'utf8') as string);
    if (encodingOf(options)) stream.setEncoding(encodingOf(options));
    return stream;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const stream = openText('');
    world.later(() => stream.removeAllListeners('data').removeAllListeners('end').emit('error', error));
    return stream;
  }
}

export function createWriteStream(world: World, contents: FileContents, file: PathLike, options?: Options): object {
  const fd = contents.open(file, flagOf(options) ?? 'w');
  const stream = new (world.library<EventsModule>('events'))();
  const callbackIn = (args: unknown[]): (() => void) =>
    (args.find((argument) => typeof argument === 'function') as (() => void) | undefined) ?? (() => {});

  function write(data: unknown, ...rest: unknown[]): boolean {
    contents.write(fd, data);
    world.later(callbackIn(rest));
    return true;
  }
  function end(...args: unknown[]): object {
    if (args[0] !== undefined && typeof args[0] !== 'function') contents.write(fd, args[0]);
    world.later(() => {
      callbackIn(args)();
      stream.emit('finish');
      stream.emit('close');
    });
    return stream;
  }
  return Object.assign(stream, { write, end, close: end });
}
