import type { BufferModule } from '../library/buffer.js';
import type { RealmRuntime } from '../runtime.js';
import { wrongType } from './errors.js';

export interface Output {
  write(chunk: unknown, ...rest: unknown[]): boolean;
}

/** Members that change nothing, since the stream never fails, fills up or moves a cursor. */
const CHAINED = ['on', 'once', 'off', 'addListener', 'removeListener', 'setEncoding', 'setDefaultEncoding'];
const IGNORED = ['cork', 'uncork', 'clearLine', 'clearScreenDown', 'cursorTo', 'moveCursor'];

/** The text of what is handed to a stream's `write`. */
function textOfChunk(runtime: RealmRuntime, chunk: unknown): string {
  if (typeof chunk === 'string') return chunk;
  if (chunk instanceof Uint8Array) return runtime.library<BufferModule>('buffer').Buffer.from(chunk).toString();
  throw wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
}

/** `process.stdout` or `process.stderr`. Neither is a terminal, so code leaves out colours as it does for a pipe. */
export function createOutput(runtime: RealmRuntime, fd: number, print: (text: string) => void): Output {
  const output: Output & Record<string, unknown> = {
    fd,
    writable: true,
    write(chunk, encoding, callback = encoding) {
      print(textOfChunk(runtime, chunk));
      if (typeof callback === 'function') runtime.nextTick(() => callback());
      return true;
    },
    end(chunk?: unknown, callback = chunk) {
      output.write(typeof chunk === 'function' ? '' : (chunk ?? ''), callback);
      return output;
    },
  };
  for (const name of CHAINED) output[name] = () => output;
  for (const name of IGNORED) output[name] = () => true;
  runtime.trackChanges(output);
  return output;
}
