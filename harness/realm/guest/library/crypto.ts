import { codedError, wrongType } from '../node/errors.js';
import type { RealmRuntime } from '../runtime.js';
import type { BufferModule } from './buffer.js';
import { borrow, share, unsupported } from './support/share.js';

type CryptoCallback<Value> = (error: null, value: Value) => void;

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
export default (runtime: RealmRuntime): object => {
  const below = (bound: number): number => Math.floor(runtime.random() * bound);

  function answer<Value>(value: Value, callback?: CryptoCallback<Value>): Value | undefined {
    if (!callback) return value;
    runtime.later(() => callback(null, value));
    return undefined;
  }

  function getRandomValues<View extends ArrayBufferView>(view: View): View {
    runtime.charge(view.byteLength >> 2);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = below(256);
    return view;
  }

  function randomInt(...args: unknown[]): number | undefined {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as CryptoCallback<number>) : undefined;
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
    randomBytes: (size: number, callback?: CryptoCallback<Buffer>) =>
      answer(getRandomValues(runtime.library<BufferModule>('buffer').Buffer.alloc(size)), callback),
    timingSafeEqual: (first: Uint8Array, second: Uint8Array) => first.join() === second.join(),
    webcrypto: share(runtime, { getRandomValues, randomUUID }),
    ...unsupported(runtime, 'crypto', UNSUPPORTED),
  };
  return share(runtime, borrow(runtime, exports, 'hashes', ['createHash', 'createHmac']));
};
