// The heap has a cap, but typed arrays lie outside it. So they are counted as they are made.
import { config } from './config.js';
import { interceptConstructor } from './errors.js';
import { askHost } from './host.js';
import { stop } from './meter.js';
import { apply, getPrototypeOf } from './primordials.js';

/** Asking the process is slow, so it is done once in this many bytes. */
const BYTES_PER_CHECK = 4 * 2 ** 20;

let uncheckedBytes = 0;

function counted<Made>(made: Made): Made {
  uncheckedBytes += (made as ArrayBuffer | undefined)?.byteLength ?? 0;
  if (uncheckedBytes < BYTES_PER_CHECK) return made;
  uncheckedBytes = 0;
  const { memoryMb } = config.limits;
  return askHost((host) => host.externalMb(memoryMb)) > memoryMb ? stop('memory') : made;
}

function countResults(prototype: object, methods: string[]): void {
  for (const name of methods) {
    const method: unknown = Reflect.get(prototype, name);
    if (typeof method !== 'function') continue;
    const handler: ProxyHandler<typeof method> = { apply: (_, self, args) => counted(apply(method, self, args)) };
    Reflect.set(prototype, name, new Proxy(method, handler));
  }
}

export function installMemoryCount(): void {
  const typedArray = getPrototypeOf(Uint8Array) as { prototype: object };
  const classes = Object.getOwnPropertyNames(globalThis)
    .filter((name) => /(\d|Clamped)Array$|ArrayBuffer$/.test(name))
    .map((name) => Reflect.get(globalThis, name) as { name: string; prototype: object });
  for (const original of classes) {
    interceptConstructor(original, (build, args) => {
      // A resizable buffer grows without being counted, so its maximum size is checked now.
      const reserved = Number((args[1] as { maxByteLength?: number } | undefined)?.maxByteLength ?? 0);
      return reserved > config.limits.memoryMb * 2 ** 20 ? stop('memory') : counted(build());
    });
  }
  // These make their results without the constructor.
  countResults(typedArray.prototype, ['toSorted', 'toReversed', 'with']);
  countResults(ArrayBuffer.prototype, ['transfer', 'transferToFixedLength']);
}
