import type { Output } from '../../node/output.js';
import type { World } from '../../world.js';
import type { BufferModule } from '../buffer.js';
import type { Emitter, EventsModule } from '../events.js';

/** Where a stream's text comes from. Nothing is taken from it before it is wanted. */
export interface Source {
  line(): string | null;
  /** The next piece for `data` listeners, or '' at the end. `wantsOne` is true if they will stop after it. */
  chunk(wantsOne: boolean): string;
  /** Shows a line as typed, where the source is the keyboard. */
  echo(line: string): void;
  /** For a question that can get no answer. */
  unanswered(): void;
}

/** A readline interface, as its stream sees it. */
export interface LineReader {
  /** `end`: it waits only to be closed. */
  wants(): 'answer' | 'line' | 'end' | undefined;
  take(line: string): void;
  end(): void;
  /** Drops what the top level of a file, or an earlier call, set going. */
  forget(): void;
}

export const CONTROL = Symbol.for('seedmark.stream');

export interface Control {
  source: Source;
  readers: Set<LineReader>;
  /** Has the stream see, in a later turn, whether anything is wanted of it. */
  wake(): void;
  /** Ends a stream of which nothing but the end is awaited. */
  settle(): void;
  forget(): void;
}

export type ReadStream = Emitter & { [CONTROL]: Control; setEncoding(encoding?: BufferEncoding): unknown };

const READ_EVENTS = ['data', 'readable', 'end', 'close'];

export function defineReadStream(world: World): new (source: Source) => ReadStream {
  return class ReadStream extends world.library<EventsModule>('events') {
    readonly #source: Source;
    readonly #readers = new Set<LineReader>();
    #encoding?: BufferEncoding;
    #isPaused = false;
    #isAwake = false;
    /** What a `readable` event has announced. */
    #ready = '';

    constructor(source: Source) {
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
          if (isAwaited) world.later(() => this.#end());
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
      const bytes = world.library<BufferModule>('buffer').Buffer.from(text);
      return this.#encoding ? bytes.toString(this.#encoding) : bytes;
    }

    #wanting(what: ReturnType<LineReader['wants']>): LineReader[] {
      return [...this.#readers].filter((reader) => reader.wants() === what);
    }

    #wake(): void {
      if (this.#isAwake || world.loading) return;
      this.#isAwake = true;
      world.later(() => {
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
