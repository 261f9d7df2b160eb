// Much of a precheck's time would go on compiling Seedmark's own code. Node 20 keeps no compiled code, so this file does.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { builtFile } from '../files/built-file.js';

/** V8 refuses the cache of another version of Node. But it knows a source only by its length, so `digest` names that. */
function load(file: string, digest: Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(file);
    return stored.subarray(0, digest.length).equals(digest) ? stored.subarray(digest.length) : undefined;
  } catch {
    return undefined;
  }
}

function store(file: string, bytes: Buffer): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.${process.pid}`, bytes);
    renameSync(`${file}.${process.pid}`, file);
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
    process.once('exit', () => store(file, Buffer.concat([digest, script.createCachedData()])));
  const module = { exports: {} };
  script.runInThisContext()(module, createRequire(filename), filename, dirname(filename));
  return module.exports;
}
