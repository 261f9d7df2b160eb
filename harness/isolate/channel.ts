// The child's side of a `Subprocess`. It uses blocking calls, because Node's streams are slow to load.
import { readSync, writeSync } from 'node:fs';

const LINE_BREAK = 10;
const chunk = Buffer.allocUnsafe(1 << 16);

/** Some systems give a process pipes that do not block, so a read or write may have to be tried again. */
function retrying(operation: () => number): number {
  for (;;) {
    try {
      return operation();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EAGAIN' && code !== 'EINTR') process.exit(0);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Gives how many bytes came. The process ends when its input does. */
function readInto(bytes: Buffer, at = 0): number {
  return retrying(() => readSync(0, bytes, at, bytes.length - at, null)) || process.exit(0);
}

function receiveExactly(length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  for (let at = 0; at < length;) at += readInto(bytes, at);
  return bytes;
}

/** Reads what `Subprocess.sendBytes` wrote. */
export function receiveBytes(): Buffer {
  return receiveExactly(receiveExactly(4).readUInt32BE());
}

/** The parent waits for a reply before it sends another line, so a line break is always the last byte of a read. */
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
  for (let sent = 0; sent < bytes.length;) sent += retrying(() => writeSync(1, bytes, sent));
}
