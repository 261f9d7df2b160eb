import { wrongType } from '../node/errors.js';
import type { World } from '../world.js';
import type { AssertPort } from './assert-port.js';
import { borrow, share, unsupported } from './support/share.js';
import { types } from './support/util-types.js';
import type { TimersModule } from './timers.js';

type Callable = (...args: unknown[]) => unknown;

const CUSTOM_PROMISIFY = Symbol.for('nodejs.util.promisify.custom');

function promisify(world: World, original: unknown): unknown {
  if (typeof original !== 'function') throw wrongType('original', 'of type function', original);
  if (original === setTimeout) return world.library<TimersModule>('timers').promises.setTimeout;
  if (original === setImmediate) return world.library<TimersModule>('timers').promises.setImmediate;
  return (
    Reflect.get(original, CUSTOM_PROMISIFY) ??
    function (this: unknown, ...args: unknown[]) {
      return new Promise((resolve, reject) => {
        original.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      });
    }
  );
}

function callbackify(world: World, original: (...args: unknown[]) => Promise<unknown>): Callable {
  return function (this: unknown, ...args) {
    const callback = args.pop() as Callable;
    original.apply(this, args).then(
      (value) => world.nextTick(() => callback(null, value)),
      (error) => world.nextTick(() => callback(error)),
    );
  };
}

function isDeepStrictEqual(world: World, first: unknown, second: unknown): boolean {
  const port: AssertPort = world.library('assert-port');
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

export default (world: World): object => {
  const exports = {
    promisify: Object.assign((original: unknown) => promisify(world, original), { custom: CUSTOM_PROMISIFY }),
    callbackify: (original: () => Promise<unknown>) => callbackify(world, original),
    isDeepStrictEqual: (first: unknown, second: unknown) => isDeepStrictEqual(world, first, second),
    inherits(child: { prototype: object }, parent: { prototype: object }) {
      Object.setPrototypeOf(child.prototype, parent.prototype);
    },
    isArray: Array.isArray,
    types: share(world, types),
    // Warnings and debugging go to stderr, and colours only to a terminal.
    deprecate: (original: Callable) => original,
    debuglog: () => () => {},
    styleText: (_format: unknown, text: string) => text,
    ...unsupported(world, 'util', 'parseArgs parseEnv getSystemErrorName MIMEType'),
  };
  borrow(world, exports, 'inspect', ['inspect', 'format', 'formatWithOptions', 'stripVTControlCharacters']);
  return share(world, borrow(world, exports, 'encoding', ['TextEncoder', 'TextDecoder']));
};
