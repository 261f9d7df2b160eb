// Reads and compiles the bundles of the sandbox's own code that run in the realm.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileFunction, type Context, Script } from 'node:vm';
import { setFlags } from '../../isolate/v8-flags.js';

const texts = new Map<string, string>();

function bundle(name: string): string {
  if (!/^[\w-]+$/.test(name)) throw new Error('No such library.');
  if (!texts.has(name)) texts.set(name, readFileSync(join(__dirname, `${name}.js`), 'utf8'));
  return texts.get(name) ?? '';
}

function compileGuest(cachedData?: Buffer): Script {
  return new Script(`(function () {${bundle('guest')}\n})()`, { filename: 'seedmark', cachedData });
}

/** V8 compiles a function when it is first called, so the cache of a script that has not run would hold next to nothing. */
function compileWholeGuest(): Script {
  setFlags(['--no-lazy']);
  const script = compileGuest();
  setFlags(['--lazy']);
  return script;
}

let guestScript: Script;

/** Takes the code cache of an earlier process. If that is empty and `makesCache` is set, it gives one in base64. */
export function loadGuest(codeCache: Buffer, makesCache: boolean): string | undefined {
  guestScript = codeCache.length > 0 ? compileGuest(codeCache) : compileWholeGuest();
  return codeCache.length === 0 && makesCache ? guestScript.createCachedData().toString('base64') : undefined;
}

export function runGuest(context: Context): unknown {
  return guestScript.runInContext(context);
}

const libraryCaches = new Map<string, Buffer | undefined>();

/** If a second realm needs a library, many more usually will, so its compiled code is kept from then on. */
export function compileLibrary(name: string, parameters: string[], parsingContext: Context): unknown {
  const cachedData = libraryCaches.get(name);
  const produceCachedData = libraryCaches.has(name) && !cachedData;
  const options = { parsingContext, filename: 'seedmark', cachedData, produceCachedData };
  const library = compileFunction(bundle(name), parameters, options);
  libraryCaches.set(name, cachedData ?? library.cachedData);
  // The cache is an object of this process, so it must not reach the realm.
  delete library.cachedData;
  return library;
}
