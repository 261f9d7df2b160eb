import { wrongType } from '../node/errors.js';
import type { Callable } from '../primordials.js';
import type { RealmRuntime } from '../runtime.js';
import type { AssertPort } from './assert-port.js';
import { borrow, share, unsupported } from './support/share.js';
import type { TimersModule } from './timers.js';

const hasTag =
  (tag: RegExp) =>
  (value: unknown): boolean =>
    Object(value) === value && tag.test(Object.prototype.toString.call(value).slice('[object '.length, -1));

const NAMED_BY_TAG = `Date RegExp Map Set WeakMap WeakSet Promise ArrayBuffer SharedArrayBuffer DataView Int8Array
  Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array
  BigUint64Array`.split(/\s+/);
const BOXES = ['Number', 'String', 'Boolean', 'BigInt', 'Symbol'];

/** `util.types`. */
const types = {
  ...Object.fromEntries(NAMED_BY_TAG.map((tag) => [`is${tag}`, hasTag(new RegExp(`^${tag}$`))])),
  ...Object.fromEntries(BOXES.map((tag) => [`is${tag}Object`, hasTag(new RegExp(`^${tag}$`))])),
  isBoxedPrimitive: hasTag(new RegExp(`^(${BOXES.join('|')})$`)),
  isNativeError: hasTag(/^Error$/),
  isAnyArrayBuffer: hasTag(/^(Shared)?ArrayBuffer$/),
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value: unknown) => ArrayBuffer.isView(value) && !(value instanceof DataView),
  isAsyncFunction: hasTag(/^Async(Generator)?Function$/),
  isGeneratorFunction: hasTag(/^(Async)?GeneratorFunction$/),
  isGeneratorObject: hasTag(/^(Async)?Generator$/),
  isArgumentsObject: hasTag(/^Arguments$/),
  isMapIterator: hasTag(/^Map Iterator$/),
  isSetIterator: hasTag(/^Set Iterator$/),
};

const CUSTOM_PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

function promisify(runtime: RealmRuntime, original: unknown): unknown {
  if (typeof original !== 'function') throw wrongType('original', 'of type function', original);
  if (original === setTimeout) return runtime.library<TimersModule>('timers').promises.setTimeout;
  if (original === setImmediate) return runtime.library<TimersModule>('timers').promises.setImmediate;
  return (
    Reflect.get(original, CUSTOM_PROMISIFY) ??
    function (this: unknown, ...args: unknown[]) {
      return new Promise((resolve, reject) => {
        original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      });
    }
  );
}

function callbackify(runtime: RealmRuntime, original: (...args: unknown[]) => Promise<unknown>): Callable {
  return function (this: unknown, ...args) {
    const callback = args.pop() as Callable;
    original.apply(this, args).then(
      (value) => runtime.nextTick(() => callback(null, value)),
      (error) => runtime.nextTick(() => callback(error)),
    );
  };
}

function isDeepStrictEqual(runtime: RealmRuntime, first: unknown, second: unknown): boolean {
  const port: AssertPort = runtime.library('assert-port');
  // Handing the port an error to throw saves it from describing the difference.
  const unequal = new Error();
  try {
    port.deepStrictEqual(first, second, unequal);
    return true;
  } catch (error) {
    if (error === unequal) return false;
    throw error;
  }
}

export default (runtime: RealmRuntime): object => {
  const exports = {
    promisify: Object.assign((original: unknown) => promisify(runtime, original), { custom: CUSTOM_PROMISIFY }),
    callbackify: (original: () => Promise<unknown>) => callbackify(runtime, original),
    isDeepStrictEqual: (first: unknown, second: unknown) => isDeepStrictEqual(runtime, first, second),
    inherits(child: { prototype: object }, parent: { prototype: object }) {
      Object.setPrototypeOf(child.prototype, parent.prototype);
    },
    isArray: Array.isArray,
    types: share(runtime, types),
    // Warnings and debugging go to stderr, and colours only to a terminal.
    deprecate: (original: Callable) => original,
    debuglog: () => () => {},
    styleText: (_format: unknown, text: string) => text,
    ...unsupported(runtime, 'util', 'parseArgs parseEnv getSystemErrorName MIMEType'),
  };
  borrow(runtime, exports, 'inspect', ['inspect', 'format', 'formatWithOptions', 'stripVTControlCharacters']);
  return share(runtime, borrow(runtime, exports, 'encoding', ['TextEncoder', 'TextDecoder']));
};
