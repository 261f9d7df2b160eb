import type { Output } from '../../node/output.js';
import type { RealmRuntime } from '../../runtime.js';
import type { BufferModule } from '../buffer.js';
import type { Emitter, EventsModule } from '../events.js';

/** Where a stream's text comes from. Nothing is taken from it before it is wanted. */
export interface StreamSource {
  line(): string | null;
  /** The next piece for `data` listeners, or '' at the end. `wantsOne` is true if they will stop after it. */
  chunk(wantsOne: boolean): string;
  /** Shows a line as typed, where the source is the keyboard. */
  echo(line: string): void;
  /** Called when code asks for input and none is left. */
  unanswered(): void;
}

/** A readline interface, as its stream sees it. */
export interface LineReader {
  /** `end`: it waits only to be closed. */
  wants(): 'answer' | 'line' | 'end' | undefined;
  take(line: string): void;
  end(): void;
  /** Drops the reads that the top level of a file, or an earlier call, started. */
  forget(): void;
}

export const CONTROL = Symbol.for('seedmark.stream');

export interface Control {
  source: StreamSource;
  readers: Set<LineReader>;
  /** Makes the stream check, in a later turn, whether any reader is waiting. */
  wake(): void;
  /** Ends the stream if its readers are waiting only for its end. */
  settle(): void;
  forget(): void;
}

export type ReadStream = Emitter & { [CONTROL]: Control; setEncoding(encoding?: BufferEncoding): unknown };

const READ_EVENTS = ['data', 'readable', 'end', 'close'];

export function defineReadStream(runtime: RealmRuntime): new (source: StreamSource) => ReadStream {
  return class ReadStream extends runtime.library<EventsModule>('events') {
    readonly #source: StreamSource;
    readonly #readers = new Set<LineReader>();
    #encoding?: BufferEncoding;
    #isPaused = false;
    #isAwake = false;
    /** What a `readable` event has announced. */
    #ready = '';

    constructor(source: StreamSource) {
      super();
      this.#source = source;
    }

    get [CONTROL](): Control {
      return {
        source: this.#source,
        readers: this.#readers,
        wake: () => this.#wake(),
        settle: () => {
          const isAwaited = this.#wanting('end').length > 0 || (!this.#isPaused && this.listenerCount('end') > 0);
          if (isAwaited) runtime.later(() => this.#end());
        },
        forget: () => {
          this.#isPaused = this.#isAwake = false;
          this.#dropListeners();
          for (const reader of this.#readers) reader.forget();
        },
      };
    }

    override on(event: string, listener: (...args: unknown[]) => void): this {
      if (event === 'data' || event === 'readable') this.resume();
      return super.on(event, listener);
    }

    override addListener(event: string, listener: (...args: unknown[]) => void): this {
      return this.on(event, listener);
    }

    setEncoding(encoding: BufferEncoding = 'utf8'): this {
      this.#encoding = encoding;
      return this;
    }

    resume(): this {
      this.#isPaused = false;
      this.#wake();
      return this;
    }

    pause(): this {
      this.#isPaused = true;
      return this;
    }

    isPaused(): boolean {
      return this.#isPaused;
    }

    destroy(): this {
      return this.pause();
    }

    read(): string | Buffer | null {
      const text = this.#ready;
      this.#ready = '';
      return text === '' ? null : this.#encode(text);
    }

    pipe<Target extends Output & { end(): unknown }>(target: Target): Target {
      this.on('data', (chunk) => target.write(chunk)).on('end', () => target.end());
      return target;
    }

    async *[Symbol.asyncIterator](): AsyncGenerator<string | Buffer> {
      for (let text; (text = this.#source.chunk(false)) !== '';) yield this.#encode(text);
    }

    #encode(text: string): string | Buffer {
      if (/^utf-?8$/i.test(this.#encoding ?? '')) return text;
      const bytes = runtime.library<BufferModule>('buffer').Buffer.from(text);
      return this.#encoding ? bytes.toString(this.#encoding) : bytes;
    }

    #wanting(what: ReturnType<LineReader['wants']>): LineReader[] {
      return [...this.#readers].filter((reader) => reader.wants() === what);
    }

    #wake(): void {
      if (this.#isAwake || runtime.loading) return;
      this.#isAwake = true;
      runtime.later(() => {
        this.#isAwake = false;
        const [asking] = this.#wanting('answer');
        const readers = asking ? [asking] : this.#wanting('line');
        if (readers.length > 0) this.#giveLine(readers);
        else if (!this.#isPaused && this.listenerCount('data') + this.listenerCount('readable') > 0) this.#giveChunk();
      });
    }

    #giveLine(readers: LineReader[]): void {
      const line = this.#source.line();
      if (line === null) return this.#end();
      this.#wake();
      for (const reader of readers) reader.take(line);
    }

    #giveChunk(): void {
      // The wrapper that `once` makes has a `listener`.
      const text = this.#source.chunk(this.rawListeners('data').some((added) => 'listener' in added));
      if (text === '') return this.#end();
      this.#wake();
      if (this.listenerCount('readable') > 0) this.#ready += text;
      this.emit('readable');
      this.emit('data', this.#encode(text));
    }

    #end(): void {
      for (const reader of [...this.#readers]) reader.end();
      this.emit('end');
      this.emit('close');
      this.#dropListeners();
    }

    #dropListeners(): void {
      for (const event of READ_EVENTS) this.removeAllListeners(event);
    }
  };
}
