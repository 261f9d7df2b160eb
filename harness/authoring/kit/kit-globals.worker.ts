// Gives plain Node the `prompt` and `random` that marking provides. A kit loads it with `node --import`.
import { randomInt } from 'node:crypto';
import { readSync } from 'node:fs';
import { mersenneTwister, pythonRandom } from '../../model/python-random.js';

const LINE_FEED = 10;
const RETRY_MS = 20;

/** Undefined at the end of the input. One byte at a time, so that nothing meant for a later reader is taken. */
function readByte(): number | undefined {
  const byte = Buffer.alloc(1);
  for (;;) {
    try {
      return readSync(0, byte) === 0 ? undefined : byte[0];
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return undefined;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

function prompt(text = ''): string {
  process.stdout.write(text);
  const bytes: number[] = [];
  for (let byte = readByte(); byte !== LINE_FEED; byte = readByte()) {
    if (byte === undefined && bytes.length === 0) throw new Error('prompt() was called after the end of the input.');
    if (byte === undefined) break;
    bytes.push(byte);
  }
  return Buffer.from(bytes).toString().replace(/\r$/, '');
}

let source = mersenneTwister(randomInt(2 ** 32));
Object.assign(globalThis, {
  prompt,
  random: pythonRandom(
    () => source,
    (next) => (source = next),
  ),
});
