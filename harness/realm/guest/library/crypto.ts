import { codedError, wrongType } from '../node/errors.js';
import type { World } from '../world.js';
import type { BufferModule } from './buffer.js';
import { borrow, share, unsupported } from './support/share.js';

type Callback<Value> = (error: null, value: Value) => void;

const UNSUPPORTED =
  'createCipheriv createDecipheriv createSign createVerify generateKeyPair generateKeyPairSync pbkdf2 pbkdf2Sync scrypt scryptSync';

function checkRange(min: unknown, max: unknown): void {
  if (!Number.isSafeInteger(min)) throw wrongType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw wrongType('max', 'a safe integer', max);
  if (Number(max) > Number(min)) return;
  const rule = `It must be greater than the value of "min" (${min}). Received ${max}`;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', `The value of "max" is out of range. ${rule}`);
}

/** All randomness comes from the case's seeded stream, so a mark can be repeated. */
export default (world: World): object => {
  const below = (bound: number): number => Math.floor(world.random() * bound);

  function answer<Value>(value: Value, callback?: Callback<Value>): Value | undefined {
    if (!callback) return value;
    world.later(() => callback(null, value));
    return undefined;
  }

  function getRandomValues<View extends ArrayBufferView>(view: View): View {
    world.charge(view.byteLength >> 2);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = below(256);
    return view;
  }

  function randomInt(...args: unknown[]): number | undefined {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as Callback<number>) : undefined;
    const [min, max] = (args[1] === undefined ? [0, args[0]] : args) as [number, number];
    checkRange(min, max);
    return answer(min + below(max - min), callback);
  }

  const randomUUID = (): string =>
    'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (digit) =>
      (digit === 'x' ? below(16) : 8 + below(4)).toString(16),
    );

  const exports = {
    randomInt,
    randomUUID,
    getRandomValues,
    randomFillSync: getRandomValues,
    randomBytes: (size: number, callback?: Callback<Buffer>) =>
      answer(getRandomValues(world.library<BufferModule>('buffer').Buffer.alloc(size)), callback),
    timingSafeEqual: (first: Uint8Array, second: Uint8Array) => first.join() === second.join(),
    webcrypto: share(world, { getRandomValues, randomUUID }),
    ...unsupported(world, 'crypto', UNSUPPORTED),
  };
  return share(world, borrow(world, exports, 'hashes', ['createHash', 'createHmac']));
};
