import type { RealmRuntime } from '../runtime.js';
import { CONTROL, defineReadStream, type ReadStream, type StreamSource } from './support/read-stream.js';
import { share } from './support/share.js';

export interface StreamsLibrary {
  openStdin(hasPrinted: () => boolean): ReadStream;
  openText(text: string): ReadStream;
}

/**
 * A terminal gives `data` listeners a line at a time, a pipe gives them everything, and code is written for one or the
 * other. Code that has printed something, or listens only once, is taken to be talking to a person.
 */
function keyboard(runtime: RealmRuntime, hasPrinted: () => boolean): StreamSource {
  return {
    line: () => runtime.readLine(),
    chunk(wantsOne) {
      if (!wantsOne && !hasPrinted()) return runtime.readRest();
      const line = runtime.readLine();
      return line === null ? '' : `${line}\n`;
    },
    echo: (line) => runtime.echo(line),
    unanswered: () => runtime.endOfInput(),
  };
}

function textSource(text: string): StreamSource {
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

export default (runtime: RealmRuntime): StreamsLibrary => {
  const { ReadStream } = share(runtime, { ReadStream: defineReadStream(runtime) });
  let streams: ReadStream[] = [];
  runtime.on('reset', () => (streams = []));
  runtime.on('loaded', () => streams.forEach((stream) => stream[CONTROL].forget()));
  runtime.on('idle', () => {
    if (!runtime.loading) streams.forEach((stream) => stream[CONTROL].settle());
  });

  function open(source: StreamSource): ReadStream {
    const stream = new ReadStream(source);
    streams.push(stream);
    return stream;
  }

  return {
    openStdin(hasPrinted) {
      const stdin = open(keyboard(runtime, hasPrinted));
      return Object.assign(stdin, { fd: 0, setRawMode: () => stdin, ref: () => stdin, unref: () => stdin });
    },
    openText: (text) => open(textSource(text)),
  };
};
