import { compileFunction, constants, type Context, createContext, runInNewContext, Script } from 'node:vm';
import { receive } from '../../isolate/channel.js';
import { setFlags } from '../../isolate/v8-flags.js';
import { type CompiledModule, wrapModule } from '../../model/program.js';
import type { DescribedModule, Guest, Host } from '../protocol.js';
import { compileLibrary, runGuest } from './bundles.js';

export interface Realm {
  guest: Guest;
  /** Runs the realm's waiting promise callbacks. */
  drain(): void;
}

const nothing = new Script('');

/** The code without some top-level statements. Their variables stay, and so do the line numbers. */
function without(skipped: number[], { code, statements }: CompiledModule): string {
  return statements
    .filter((_, index) => skipped.includes(index))
    .reduceRight((rest, { start, end, names }) => {
      const declaration = names.length > 0 ? `var ${names.join()};` : '';
      return rest.slice(0, start) + declaration + rest.slice(start, end).replace(/[^\n]/g, '') + rest.slice(end);
    }, code);
}

/** Matches code that names a source of promises, or could compute such a name. In other code, no promise callback runs. */
const MAY_MAKE_PROMISES = /[Aa]sync|await|Promise|\b(then|WebAssembly|eval|Function|global|globalThis)\b|\.constructor/;

/** An import or a statement could do something new at each load, and a question's own code may change what it is given. */
function isInert({ owner, code, isStateless, imports, statements }: CompiledModule): boolean {
  const onlyDeclares = imports.length === 0 && statements.every(({ names }) => names.length > 0);
  // An instance gives access to the methods of its class, and those can be given properties.
  return owner !== 'test' && isStateless === true && onlyDeclares && !/\bclass\b/.test(code);
}

function described(module: CompiledModule): DescribedModule {
  return { ...module, code: '', couldMakePromises: MAY_MAKE_PROMISES.test(module.code), isInert: isInert(module) };
}

let collectGarbage: (() => void) | undefined;

function externalMb(limitMb: number): number {
  const v8 = process.getBuiltinModule('node:v8');
  const measure = (): number => v8.getHeapStatistics().external_memory / 2 ** 20;
  if (measure() <= limitMb) return measure();
  if (!collectGarbage) {
    setFlags(['--expose-gc']);
    collectGarbage = runInNewContext('gc') as () => void;
    setFlags(['--no-expose-gc']);
  }
  // The first collection frees buffers in the background, and the second waits for that.
  collectGarbage();
  collectGarbage();
  return measure();
}

export function createRealm(modules: Map<number, CompiledModule>, report: (reply: string) => void): Realm {
  // With a promise queue of its own, the realm runs promise callbacks only when `drain` is called.
  const context: Context = createContext(constants.DONT_CONTEXTIFY, {
    microtaskMode: 'afterEvaluate',
    codeGeneration: { strings: true, wasm: false },
  });
  const moduleFor = (id: number): CompiledModule => modules.get(id) as CompiledModule;
  const host: Host = {
    describe: (id) => JSON.stringify(described(moduleFor(id))),
    compile(id, skipped) {
      const module = moduleFor(id);
      const body = wrapModule(module, without(JSON.parse(skipped) as number[], module));
      return compileFunction(body, ['scope'], { parsingContext: context, filename: `module-${id}` });
    },
    library: (name, shadowed) => compileLibrary(name, shadowed.split(',').filter(Boolean), context),
    isSolutionText: (text) =>
      [...modules.values()].some(({ owner, code }) => owner !== 'lent' && owner !== 'test' && code.includes(text)),
    externalMb,
    report,
    readInput: receive,
  };
  const start = runGuest(context) as (host: Host) => Guest;
  return { guest: start(host), drain: () => void nothing.runInContext(context, { displayErrors: false }) };
}
