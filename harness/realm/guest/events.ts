import { append } from './primordials.js';
import type { World } from './world.js';

type WorldEvent = Parameters<World['on']>[0];

const listeners: Record<WorldEvent, (() => void)[]> = { reset: [], loaded: [], idle: [] };

export function on(event: WorldEvent, listener: () => void): void {
  append(listeners[event], listener);
}

export function emit(event: WorldEvent): void {
  const waiting = listeners[event];
  for (let index = 0; index < waiting.length; index++) waiting[index]?.();
}
