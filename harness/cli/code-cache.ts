// Much of a precheck's time would go on compiling Seedmark's own code. Node 20 keeps no compiled code, so this file does.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { builtFile } from '../files/built-file.js';

const CHECKSUM_BYTES = 32;

/** V8 refuses the cache of another version of Node. It may accept one that is damaged, or was made from other code. */
function checksum(sourceDigest: Buffer, cache: Buffer): Buffer {
  return createHash('sha256').update(sourceDigest).update(cache).digest();
}

function load(file: string, sourceDigest: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    const cache = stored.subarray(CHECKSUM_BYTES);
    return checksum(sourceDigest, cache).equals(stored.subarray(0, CHECKSUM_BYTES)) ? cache : undefined;
  } catch {
    return undefined;
  }
}

function store(file: string, sourceDigest: Buffer, cache: Buffer): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, Buffer.concat([checksum(sourceDigest, cache), cache]));
  } catch {
    // An installation that cannot be written is only slower.
  }
}

/** Gives the exports of `dist/lib/<name>.cjs`. Its cache is code, so that is kept inside the installation. */
export function requireWithCodeCache(name: string): unknown {
  const filename = builtFile(`lib/${name}.cjs`);
  const file = builtFile(`../.seedmark/code-cache/${name}`);
  const digest = readFileSync(builtFile(`lib/${name}.digest`));
  const cachedData = load(file, digest);
  const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, 'latin1')}\n})`;
  const script = new Script(source, { filename, cachedData });
  // By the end, the cache also holds the functions that V8 compiles on their first call.
  if (!cachedData || script.cachedDataRejected)
    process.once('exit', () => store(file, digest, script.createCachedData()));
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(filename), filename, dirname(filename));
  return module.exports;
}
