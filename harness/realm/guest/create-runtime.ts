import { readClock } from './clock.js';
import { expectPromises } from './config.js';
import { refusal } from './errors.js';
import { later, nextTick } from './event-loop.js';
import { on } from './events.js';
import { askHost } from './host.js';
import { echo, endOfInput, files, isLoading, isPrinting, noAnswer, print, readLine, readRest } from './io.js';
import { charge, halt, offBudget } from './meter.js';
import { isObject, keys } from './primordials.js';
import { nextRandom } from './random.js';
import type { RealmRuntime } from './runtime.js';
import { sourceText } from './source-text.js';
import { takeSnapshots, trackChanges, withOriginalBuiltIns } from './taint.js';

/**
 * The globals that vitest's matchers get in place of the real ones. They keep their state on `globalThis`, where a
 * student's code could get at it, and test every object against `URL`, which is slow to load.
 */
function shadowsForMatchers(): object {
  const isUrl = (value: unknown): boolean => isObject(value) && Reflect.get(value, Symbol.toStringTag) === 'URL';
  return {
    globalThis: Object.create(globalThis) as object,
    URL: Object.defineProperty(() => {}, Symbol.hasInstance, { value: isUrl }),
  };
}

export function createRuntime(): RealmRuntime {
  const libraries = new Map<string, unknown>();
  const load = (name: string): unknown => {
    if (name !== 'inspect' && name !== 'draw') expectPromises();
    const shadows = name === 'test-framework' ? shadowsForMatchers() : {};
    const bundle = askHost((host) => host.library(name, keys(shadows).join())) as (
      ...shadows: unknown[]
    ) => (runtime: RealmRuntime) => unknown;
    const library = withOriginalBuiltIns(() => bundle(...Object.values(shadows))(runtime));
    takeSnapshots();
    return library;
  };
  const runtime: RealmRuntime = {
    get loading() {
      return isLoading();
    },
    get printing() {
      return isPrinting();
    },
    get files() {
      return files();
    },
    print,
    echo,
    readLine,
    readRest,
    endOfInput,
    noAnswer,
    exit: (code) => halt({ kind: 'exited', code: code & 0xff }),
    later,
    nextTick,
    elapsed: readClock,
    random: nextRandom,
    charge,
    refusal,
    sourceText,
    on,
    trackChanges,
    library<Library>(name: string): Library {
      // Only the first case to use a library loads it, so that must cost no steps.
      if (!libraries.has(name))
        libraries.set(
          name,
          offBudget(Infinity, () => load(name)),
        );
      return libraries.get(name) as Library;
    },
  };
  return runtime;
}
