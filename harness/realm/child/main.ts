// The sandbox's process. It serves one submission, and ends when its input does.
import { receive, receiveBytes, send } from '../../isolate/channel.js';
import { MAKE_CODE_CACHE, type Reply } from '../protocol.js';
import { readRequestLine } from '../request-line.js';
import { loadGuest } from './bundles.js';
import { serve } from './serve.js';

/**
 * Node itself can hand the realm an error of this process: a refused `import()`, or a stack overflow while it formats
 * a trace. Through such an error, code can reach this process's built-ins. It cannot make functions with them, since code
 * generation is off. They are frozen so that it also cannot replace one with a function that this process would call.
 */
function freezeBuiltIns(): void {
  const seen = new Set<unknown>();
  const freeze = (value: unknown): void => {
    if (value === null || (typeof value !== 'object' && typeof value !== 'function') || seen.has(value)) return;
    seen.add(value);
    Object.freeze(value);
    freeze(Object.getPrototypeOf(value));
    for (const { value: member, get, set } of Object.values(Object.getOwnPropertyDescriptors(value))) {
      // A method leads to no further objects. It is frozen because a property added to it, such as `call`, would be used.
      if (typeof member === 'function' && !member.prototype) Object.freeze(member);
      else [member, get, set].forEach(freeze);
    }
  };
  const errors = [Error, TypeError, RangeError, SyntaxError];
  const iterators = [[][Symbol.iterator](), ''[Symbol.iterator](), ''.matchAll(/./g)];
  [Object, Function, Array, String, Number, Boolean, Symbol, BigInt, Promise, ...errors, ...iterators].forEach(freeze);
}

async function main(): Promise<void> {
  const codeCache = loadGuest(receiveBytes(), process.argv.includes(MAKE_CODE_CACHE));
  freezeBuiltIns();
  send([JSON.stringify({ kind: 'ready', codeCache } satisfies Reply)]);
  for (;;) await serve(readRequestLine(receive()));
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
