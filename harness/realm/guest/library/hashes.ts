import { hmac } from '@noble/hashes/hmac';
import { md5, sha1 } from '@noble/hashes/legacy';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2';
import type { RealmRuntime } from '../runtime.js';
import type { BufferModule } from './buffer.js';

type Data = string | Uint8Array;

interface Hasher {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array;
}

const ALGORITHMS = new Map(Object.entries({ md5, sha1, sha224, sha256, sha384, sha512 }));

export default (runtime: RealmRuntime): object => {
  const { Buffer } = runtime.library<BufferModule>('buffer');
  const bytesOf = (data: Data, encoding?: BufferEncoding): Uint8Array => Buffer.from(data as string, encoding);

  function algorithm(name: string): typeof sha256 {
    const found = ALGORITHMS.get(name.toLowerCase().replace('-', ''));
    if (found) return found;
    throw runtime.refusal(`The hash "${name}" cannot be used here. These can: ${[...ALGORITHMS.keys()].join(', ')}.`);
  }

  const wrap = (hasher: Hasher): object => ({
    update(data: Data, encoding?: BufferEncoding) {
      hasher.update(bytesOf(data, encoding));
      return this;
    },
    digest(encoding?: BufferEncoding) {
      runtime.charge(20);
      const digest = Buffer.from(hasher.digest());
      return encoding ? digest.toString(encoding) : digest;
    },
  });

  return {
    createHash: (name: string) => wrap(algorithm(name).create()),
    createHmac: (name: string, key: Data) => wrap(hmac.create(algorithm(name), bytesOf(key))),
  };
};
