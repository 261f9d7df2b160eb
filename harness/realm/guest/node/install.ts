import type { World } from '../world.js';
import { prompted } from './ask.js';
import { createConsole } from './console.js';
import { pathOfFileUrl } from './file-url.js';
import { defineLazy } from './lazy.js';
import { installedModules } from './modules.js';
import { createProcess } from './process.js';
import { allowRedefining } from './redefine.js';

/** What the stand-in for Node needs to know from the module loader. */
export interface Loader {
  /** The absolute path of the program, while the case is a program's. It becomes `process.argv[1]`. */
  mainFile(): string | undefined;
  /** The `require` of the file at an absolute path. It is what `createRequire` gives. */
  requireFrom(path: string): (specifier: string) => unknown;
}

/** The globals that each library holds. */
const LIBRARY_GLOBALS = {
  buffer: ['Buffer'],
  encoding: ['TextEncoder', 'TextDecoder', 'atob', 'btoa'],
  'event-target': ['Event', 'CustomEvent', 'EventTarget', 'AbortController', 'AbortSignal', 'DOMException'],
  'perf-hooks': ['performance'],
  'web-url': ['URL', 'URLSearchParams'],
};

function libraryGlobals(world: World): Record<string, () => unknown> {
  const makers: Record<string, () => unknown> = {};
  for (const [library, names] of Object.entries(LIBRARY_GLOBALS)) {
    for (const name of names) makers[name] = () => world.library<Record<string, unknown>>(library)[name];
  }
  return makers;
}

function createModuleModule(world: World, loader: Loader): object {
  const exports = {
    createRequire: (file: string | URL) => loader.requireFrom(pathOfFileUrl(String(file))),
  };
  world.watch(exports);
  return exports;
}

/** Node 20 adds the symbols that `using` needs to its own realm, but not to a new one. */
function defineDisposalSymbols(): void {
  for (const name of ['dispose', 'asyncDispose'])
    if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });
}

/** Defines Node's globals in this realm. */
export function installNode(world: World, loader: Loader): void {
  defineDisposalSymbols();
  allowRedefining(() => world.loading || loader.mainFile() !== undefined);
  const process = createProcess(world, () => loader.mainFile());
  const console = createConsole(world, process.stdout);
  installedModules.set('process', process).set('console', console).set('module', createModuleModule(world, loader));

  defineLazy(world, globalThis, {
    ...libraryGlobals(world),
    global: () => globalThis,
    console: () => console,
    process: () => process,
    crypto: () => world.library<{ webcrypto: object }>('crypto').webcrypto,
    structuredClone: () => world.library('structured-clone'),
    prompt: () =>
      function prompt(question?: unknown, fallback?: unknown): string | null {
        return prompted(world, question, fallback);
      },
    fetch: () =>
      function fetch(): never {
        throw world.refusal('fetch cannot be used here: code is marked without a network.');
      },
  });
}
