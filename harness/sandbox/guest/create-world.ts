import { nextRandom } from './chance.js';
import { readClock } from './clock.js';
import { refusal } from './errors.js';
import { later, nextTick } from './event-loop.js';
import { on } from './events.js';
import { askHost } from './host.js';
import { echo, endOfInput, files, isLoading, isPrinting, print, readLine, readRest } from './io.js';
import { charge, halt, offBudget } from './meter.js';
import { takeSnapshots, watch } from './watch.js';
import type { World } from './world.js';

export function createWorld(): World {
  const libraries = new Map<string, unknown>();
  const load = (name: string): unknown => {
    const bundle = askHost((host) => host.library(name)) as () => (world: World) => unknown;
    const library = bundle()(world);
    takeSnapshots();
    return library;
  };
  const world: World = {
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
    exit: (code) => halt({ kind: 'exited', code: code & 0xff }),
    later,
    nextTick,
    elapsed: readClock,
    random: nextRandom,
    charge,
    refusal,
    on,
    watch,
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
  return world;
}
