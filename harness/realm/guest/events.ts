import { append } from './primordials.js';
import type { RealmRuntime } from './runtime.js';

type RuntimeEvent = Parameters<RealmRuntime['on']>[0];

const listeners: Record<RuntimeEvent, (() => void)[]> = { reset: [], loaded: [], idle: [] };

export function on(event: RuntimeEvent, listener: () => void): void {
  append(listeners[event], listener);
}

export function emit(event: RuntimeEvent): void {
  const waiting = listeners[event];
  for (let index = 0; index < waiting.length; index++) waiting[index]?.();
}
