import type { World } from '../world.js';

type Listener = (...args: unknown[]) => void;

export interface ProcessEvents {
  on(event: string, listener: Listener): ProcessEvents;
  addListener(event: string, listener: Listener): ProcessEvents;
  once(event: string, listener: Listener): ProcessEvents;
  off(event: string, listener: Listener): ProcessEvents;
  removeListener(event: string, listener: Listener): ProcessEvents;
  removeAllListeners(event?: string): ProcessEvents;
  listenerCount(event: string): number;
  emit(event: string, ...args: unknown[]): boolean;
}

/** The emitter's side of `process`. Its listeners are kept out of sight, and last for one case. */
export function createProcessEvents(world: World): ProcessEvents {
  let entries: { event: string; listener: Listener; once: boolean }[] = [];
  const forget = (): void => void (entries = []);
  world.on('reset', forget);
  world.on('loaded', forget);

  function on<This>(this: This, event: string, listener: Listener): This {
    entries.push({ event, listener, once: false });
    return this;
  }
  function off<This>(this: This, event: string, listener: Listener): This {
    entries = entries.filter((entry) => entry.event !== event || entry.listener !== listener);
    return this;
  }
  return {
    on,
    addListener: on,
    once(event, listener) {
      entries.push({ event, listener, once: true });
      return this;
    },
    off,
    removeListener: off,
    removeAllListeners(event) {
      entries = entries.filter((entry) => event !== undefined && entry.event !== event);
      return this;
    },
    listenerCount: (event) => entries.filter((entry) => entry.event === event).length,
    emit(event, ...args) {
      const called = entries.filter((entry) => entry.event === event);
      entries = entries.filter((entry) => entry.event !== event || !entry.once);
      for (const { listener } of called) listener(...args);
      return called.length > 0;
    },
  };
}
