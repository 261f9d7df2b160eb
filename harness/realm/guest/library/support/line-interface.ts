import { codedError } from '../../node/errors.js';
import type { Output } from '../../node/output.js';
import type { RealmRuntime } from '../../runtime.js';
import type { Emitter, EventsModule } from '../events.js';
import { CONTROL, type Control, type LineReader, type ReadStream } from './read-stream.js';

export interface InterfaceOptions {
  input: ReadStream;
  output?: Output;
  prompt?: string;
}

interface PendingQuestion {
  text: string;
  answer(line: string): void;
  isPromised: boolean;
}

export const ASK = Symbol('ask');

export type LineInterface = Emitter & { [ASK](question: PendingQuestion): void };

/** What the interfaces of `readline` and `readline/promises` have in common: all but `question`. */
export function defineLineInterface(runtime: RealmRuntime): new (options: InterfaceOptions) => LineInterface {
  return class Interface extends runtime.library<EventsModule>('events') {
    readonly input: ReadStream;
    readonly output?: Output;
    readonly terminal = false;
    readonly line = '';
    closed = false;
    paused = false;
    readonly #control: Control;
    /** An interface that was made at the top level is open for every call, even if an earlier call closed it. */
    readonly #reopens = runtime.loading;
    #prompt: string;
    #isPrompting = false;
    #question?: PendingQuestion;
    readonly #waiting: { resolve(result: IteratorResult<string>): void; reject(error: unknown): void }[] = [];

    readonly #reader: LineReader = {
      wants: () => {
        if (this.paused) return undefined;
        if (this.#question) return 'answer';
        if (this.#waiting.length > 0 || this.listenerCount('line') > 0) return 'line';
        return this.listenerCount('close') > 0 ? 'end' : undefined;
      },
      take: (line) => this.#take(line),
      end: () => {
        const question = this.#question;
        const listenerTakesOver = !question?.isPromised && this.listenerCount('close') > 0;
        this.close();
        if (question && !listenerTakesOver) this.#control.source.unanswered();
      },
      forget: () => {
        this.removeAllListeners();
        this.paused = this.#isPrompting = false;
        this.#question = undefined;
        this.#waiting.length = 0;
      },
    };

    constructor({ input, output, prompt = '> ' }: InterfaceOptions) {
      super();
      this.input = input;
      this.output = output;
      this.#prompt = prompt;
      this.#control = input[CONTROL];
      this.#control.readers.add(this.#reader);
      if (!('fd' in input)) input.on('error', (error) => this.#fail(error));
    }

    override on(event: string, listener: (...args: unknown[]) => void): this {
      if (event === 'line') this.#listen();
      return super.on(event, listener);
    }

    override addListener(event: string, listener: (...args: unknown[]) => void): this {
      return this.on(event, listener);
    }

    setPrompt(prompt: string): void {
      this.#prompt = prompt;
    }

    getPrompt(): string {
      return this.#question?.text ?? this.#prompt;
    }

    prompt(): void {
      this.#isPrompting = true;
      this.resume();
      this.output?.write(this.getPrompt());
    }

    /** As in Node without a terminal, the text counts as typed. */
    write(text: string): void {
      for (const line of String(text).split('\n').slice(0, -1)) this.emit('line', line);
    }

    pause(): this {
      if (!this.paused) {
        this.paused = true;
        this.emit('pause');
      }
      return this;
    }

    resume(): this {
      if (this.paused && !this.closed) {
        this.paused = false;
        this.emit('resume');
      }
      this.#listen();
      return this;
    }

    close(): void {
      if (this.closed || runtime.loading) return;
      this.pause();
      this.closed = true;
      this.#question = undefined;
      this.#control.readers.delete(this.#reader);
      for (const { resolve } of this.#waiting.splice(0)) resolve({ value: undefined, done: true });
      this.emit('close');
    }

    [ASK](question: PendingQuestion): void {
      this.#refuseWhileLoading();
      if (this.closed && !this.#reopens) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
      this.#question ??= question;
      this.prompt();
    }

    [Symbol.asyncIterator](): AsyncIterableIterator<string> {
      const next = (): Promise<IteratorResult<string>> =>
        new Promise((resolve, reject) => {
          this.#refuseWhileLoading();
          if (this.closed) return resolve({ value: undefined, done: true });
          this.#waiting.push({ resolve, reject });
          this.#listen();
        });
      if (this.#reopens) this.#listen();
      const lines = { next, [Symbol.asyncIterator]: () => lines };
      return lines;
    }

    /** No input is handed out during loading, so the read that would come later is tried now, and throws. */
    #refuseWhileLoading(): void {
      if (runtime.loading) runtime.readLine();
    }

    #listen(): void {
      if (this.closed && this.#reopens) {
        this.closed = this.paused = false;
        this.#control.readers.add(this.#reader);
      }
      this.#control.wake();
    }

    #fail(error: unknown): void {
      this.#control.readers.delete(this.#reader);
      if (this.#waiting.length === 0) this.emit('error', error);
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    }

    #take(line: string): void {
      const question = this.#question;
      if (this.#isPrompting) this.#control.source.echo(line);
      this.#isPrompting = false;
      this.#question = undefined;
      if (question) return question.answer(line);
      this.#waiting.shift()?.resolve({ value: line, done: false });
      this.emit('line', line);
    }
  };
}
