// Lines of JSON over standard input and output. Blocking calls need none of Node's streams, which are slow to load.
import { readSync, writeSync } from 'node:fs';

const LINE_BREAK = 10;
const chunk = Buffer.allocUnsafe(1 << 16);
const pause = new Int32Array(new SharedArrayBuffer(4));

/** Some systems hand over pipes that do not block. */
function patiently(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EAGAIN' && code !== 'EINTR') process.exit(0);
      Atomics.wait(pause, 0, 0, 1);
    }
  }
}

/** Gives how many bytes came. The process ends when its input does. */
function readInto(bytes: Buffer, at = 0): number {
  return patiently(() => readSync(0, bytes, at, bytes.length - at, null)) || process.exit(0);
}

function receiveExactly(length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let at = 0; at < length;) at += readInto(bytes, at);
  return bytes;
}

/** Bytes that come after their number. */
export function receiveBytes(): Buffer {
  return receiveExactly(receiveExactly(4).readUInt32BE());
}

/** The marker waits for each answer before it writes again, so a line always ends a read. */
export function receive(): string {
  const parts: Buffer[] = [];
  for (;;) {
    const length = readInto(chunk);
    parts.push(Buffer.from(chunk.subarray(0, length)));
    if (chunk[length - 1] === LINE_BREAK) return Buffer.concat(parts).toString();
  }
}

export function send(lines: string[]): void {
  const bytes = Buffer.from(`${lines.join('\n')}\n`);
  for (let sent = 0; sent < bytes.length;) sent += patiently(() => writeSync(1, bytes, sent));
}
