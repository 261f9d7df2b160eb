// What Node 20 has of the newer language. TypeScript's libraries hold these only together with parts that Node 20 lacks.

interface SymbolConstructor {
  readonly dispose: unique symbol;
  readonly asyncDispose: unique symbol;
}

interface Disposable {
  [Symbol.dispose](): void;
}

interface AsyncDisposable {
  [Symbol.asyncDispose](): PromiseLike<void>;
}

interface ArrayBuffer {
  get maxByteLength(): number;
  get resizable(): boolean;
  resize(newByteLength?: number): void;
}

interface ArrayBufferConstructor {
  new (byteLength: number, options?: { maxByteLength?: number }): ArrayBuffer;
}
