import type { World } from '../world.js';
import { CONTROL, defineReadStream, type ReadStream, type Source } from './support/read-stream.js';
import { share } from './support/share.js';

export interface Streams {
  openStdin(hasPrinted: () => boolean): ReadStream;
  openText(text: string): ReadStream;
}

/**
 * A terminal gives `data` listeners a line at a time, a pipe gives them everything, and code is written for one or the
 * other. Code that has printed something, or listens only once, is taken to be talking to a person.
 */
function keyboard(world: World, hasPrinted: () => boolean): Source {
  return {
    line: () => world.readLine(),
    chunk(wantsOne) {
      if (!wantsOne && !hasPrinted()) return world.readRest();
      const line = world.readLine();
      return line === null ? '' : `${line}\n`;
    },
    echo: (line) => world.echo(line),
    unanswered: () => world.endOfInput(),
  };
}

function textSource(text: string): Source {
  let position = 0;
  const takeUpTo = (end: number): string => text.slice(position, (position = end));
  return {
    line() {
      if (position === text.length) return null;
      return takeUpTo(text.indexOf('\n', position) + 1 || text.length).replace(/\r?\n$/, '');
    },
    chunk: () => takeUpTo(text.length),
    echo() {},
    unanswered() {},
  };
}

export default (world: World): Streams => {
  const { ReadStream } = share(world, { ReadStream: defineReadStream(world) });
  let streams: ReadStream[] = [];
  world.on('reset', () => (streams = []));
  world.on('loaded', () => streams.forEach((stream) => stream[CONTROL].forget()));
  world.on('idle', () => {
    if (!world.loading) streams.forEach((stream) => stream[CONTROL].settle());
  });

  function open(source: Source): ReadStream {
    const stream = new ReadStream(source);
    streams.push(stream);
    return stream;
  }

  return {
    openStdin(hasPrinted) {
      const stdin = open(keyboard(world, hasPrinted));
      return Object.assign(stdin, { fd: 0, setRawMode: () => stdin, ref: () => stdin, unref: () => stdin });
    },
    openText: (text) => open(textSource(text)),
  };
};
