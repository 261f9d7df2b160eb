import type { RealmRuntime } from '../runtime.js';
import { prompted } from './ask.js';
import { createConsole } from './console.js';
import { defineLazy } from './lazy.js';
import { installedModules } from './modules.js';
import { pathOfFileUrl } from './paths.js';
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

function libraryGlobals(runtime: RealmRuntime): Record<string, () => unknown> {
  const makers: Record<string, () => unknown> = {};
  for (const [library, names] of Object.entries(LIBRARY_GLOBALS)) {
    for (const name of names) makers[name] = () => runtime.library<Record<string, unknown>>(library)[name];
  }
  return makers;
}

function createModuleModule(runtime: RealmRuntime, loader: Loader): object {
  const exports = {
    createRequire: (file: string | URL) => loader.requireFrom(pathOfFileUrl(String(file))),
  };
  runtime.trackChanges(exports);
  return exports;
}

/** Node 20 adds the symbols that `using` needs to its own realm, but not to a new one. */
function defineDisposalSymbols(): void {
  for (const name of ['dispose', 'asyncDispose'])
    if (!(name in Symbol)) Object.defineProperty(Symbol, name, { value: Symbol(`Symbol.${name}`) });
}

/** Defines Node's globals in this realm. */
export function installNode(runtime: RealmRuntime, loader: Loader): void {
  defineDisposalSymbols();
  allowRedefining(() => runtime.loading || loader.mainFile() !== undefined);
  const process = createProcess(runtime, () => loader.mainFile());
  const console = createConsole(runtime, process.stdout);
  installedModules.set('process', process).set('console', console).set('module', createModuleModule(runtime, loader));

  defineLazy(runtime, globalThis, {
    ...libraryGlobals(runtime),
    global: () => globalThis,
    console: () => console,
    process: () => process,
    crypto: () => runtime.library<{ webcrypto: object }>('crypto').webcrypto,
    structuredClone: () => runtime.library('structured-clone'),
    prompt: () =>
      function prompt(question?: unknown, fallback?: unknown): string | null {
        return prompted(runtime, question, fallback);
      },
    fetch: () =>
      function fetch(): never {
        throw runtime.refusal('fetch cannot be used here: code is marked without a network.');
      },
  });
}
