import * as port from 'buffer/index.js';
import type { RealmRuntime } from '../runtime.js';
import { borrow, share } from './support/share.js';

export interface BufferModule {
  Buffer: BufferConstructor;
}

/** The port reads base64url as base64, but does not know the name. */
function addBase64Url(Port: BufferConstructor): void {
  const { from, isEncoding } = Port;
  const { toString } = Port.prototype;
  Object.assign(Port, {
    from: (value: string, encoding: string, length?: number) =>
      Reflect.apply(from, Port, [value, encoding === 'base64url' ? 'base64' : encoding, length]),
    isEncoding: (encoding: string) => encoding === 'base64url' || isEncoding(encoding),
  });
  Port.prototype.toString = function (this: Buffer, encoding?: string, ...range: number[]): string {
    if (encoding !== 'base64url') return toString.call(this, encoding, ...range);
    const base64: string = toString.call(this, 'base64', ...range);
    return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  };
}

export default (runtime: RealmRuntime): BufferModule => {
  const Port = port.Buffer as unknown as BufferConstructor;
  addBase64Url(Port);
  return share(runtime, borrow(runtime, { Buffer: Port }, 'encoding', ['atob', 'btoa']));
};
