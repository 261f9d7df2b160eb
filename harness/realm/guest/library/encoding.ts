import { codedError } from '../node/errors.js';
import type { RealmRuntime } from '../runtime.js';
import type { BufferModule } from './buffer.js';
import type { EventClasses } from './event-target.js';
import { share } from './support/share.js';

/** By a label: the name that a decoder reports, and the one that `Buffer` knows. */
const ENCODINGS: [labels: RegExp, name: string, bufferName: BufferEncoding][] = [
  [/^utf-?8$/i, 'utf-8', 'utf8'],
  [/^utf-16(le)?$/i, 'utf-16le', 'utf16le'],
  [/^utf-16be$/i, 'utf-16be', 'utf16le'],
  [/^(latin1|ascii|us-ascii|iso-8859-1|windows-1252)$/i, 'windows-1252', 'latin1'],
];

function bytesOf(input: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(input)) return new Uint8Array(input);
  return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
}

/** How many bytes at the end are only the start of a UTF-8 character. */
function unfinishedLength(bytes: Uint8Array): number {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - back]! << 24));
    if (leadingOnes !== 1) return leadingOnes > back ? back : 0;
  }
  return 0;
}

function defineDecoder({ Buffer }: BufferModule): object {
  return class TextDecoder {
    readonly encoding: string;
    readonly fatal: boolean;
    readonly ignoreBOM: boolean;
    readonly #bufferName: BufferEncoding;
    #held: Uint8Array = new Uint8Array();

    constructor(label = 'utf-8', { fatal = false, ignoreBOM = false } = {}) {
      const known = ENCODINGS.find(([labels]) => labels.test(label));
      if (!known)
        throw codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', `The "${label}" encoding is not supported`);
      [, this.encoding, this.#bufferName] = known;
      this.fatal = fatal;
      this.ignoreBOM = ignoreBOM;
    }

    decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
      const all = Buffer.concat([this.#held, bytesOf(input)]);
      if (this.encoding === 'utf-16be') all.swap16();
      const end = all.length - (stream && this.encoding === 'utf-8' ? unfinishedLength(all) : 0);
      this.#held = all.subarray(end);
      const text = all.toString(this.#bufferName, 0, end);
      if (this.fatal && !Buffer.from(text, this.#bufferName).equals(all.subarray(0, end))) {
        const message = `The encoded data was not valid for encoding ${this.encoding}`;
        throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
      }
      return this.ignoreBOM ? text : text.replace(/^\ufeff/, '');
    }
  };
}

function defineEncoder({ Buffer }: BufferModule): object {
  return class TextEncoder {
    get encoding(): string {
      return 'utf-8';
    }

    encode(text: unknown = ''): Uint8Array {
      return new Uint8Array(Buffer.from(`${text}`));
    }

    encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
      const start = Buffer.from(text).subarray(0, target.length);
      const whole = start.subarray(0, start.length - unfinishedLength(start));
      target.set(whole);
      return { read: whole.toString().length, written: whole.length };
    }
  };
}

export default (runtime: RealmRuntime): object => {
  const buffer = runtime.library<BufferModule>('buffer');
  const invalidCharacter = (): Error =>
    new (runtime.library<EventClasses>('event-target').DOMException)('Invalid character', 'InvalidCharacterError');

  return share(runtime, {
    TextEncoder: defineEncoder(buffer),
    TextDecoder: defineDecoder(buffer),
    btoa(text: unknown): string {
      if (/[\u0100-\uffff]/.test(`${text}`)) throw invalidCharacter();
      return buffer.Buffer.from(`${text}`, 'latin1').toString('base64');
    },
    atob(text: unknown): string {
      const digits = `${text}`.replace(/\s/g, '').replace(/==?$/, '');
      if (/[^A-Za-z0-9+/]/.test(digits) || digits.length % 4 === 1) throw invalidCharacter();
      return buffer.Buffer.from(digits, 'base64').toString('latin1');
    },
  });
};
