import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

type EventCallback = ((event: Event) => void) | { handleEvent(event: Event): void };

const LEGACY_CODES: Record<string, number> = {
  InvalidCharacterError: 5,
  AbortError: 20,
  TimeoutError: 23,
  DataCloneError: 25,
};

class DOMException extends Error {
  constructor(message = '', name = 'Error') {
    super(message);
    Object.defineProperties(this, { name: { value: name }, code: { value: LEGACY_CODES[name] ?? 0 } });
  }
}

const stoppedEvents = new WeakSet<Event>();

class Event {
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;
  defaultPrevented = false;
  readonly bubbles: boolean;
  readonly cancelable: boolean;

  constructor(
    readonly type: string,
    { bubbles = false, cancelable = false } = {},
  ) {
    this.bubbles = bubbles;
    this.cancelable = cancelable;
  }

  preventDefault(): void {
    this.defaultPrevented = this.cancelable;
  }

  stopPropagation(): void {}

  stopImmediatePropagation(): void {
    stoppedEvents.add(this);
  }
}

class CustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, options: { detail?: unknown; cancelable?: boolean } = {}) {
    super(type, options);
    this.detail = options.detail ?? null;
  }
}

class EventTarget {
  #entries: { type: string; listener: EventCallback; once: boolean }[] = [];

  addEventListener(type: string, listener: EventCallback, options?: { once?: boolean; signal?: AbortSignal }): void {
    const isKnown = this.#entries.some((entry) => entry.type === type && entry.listener === listener);
    if (isKnown || options?.signal?.aborted) return;
    this.#entries.push({ type, listener, once: options?.once === true });
    options?.signal?.addEventListener('abort', () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: string, listener: EventCallback): void {
    this.#entries = this.#entries.filter((entry) => entry.type !== type || entry.listener !== listener);
  }

  dispatchEvent(event: Event): boolean {
    event.target = event.currentTarget = this;
    for (const entry of this.#entries.filter(({ type }) => type === event.type)) {
      if (stoppedEvents.has(event) || !this.#entries.includes(entry)) continue;
      if (entry.once) this.removeEventListener(entry.type, entry.listener);
      if (typeof entry.listener === 'function') entry.listener.call(this, event);
      else entry.listener.handleEvent(event);
    }
    return !event.defaultPrevented;
  }
}

class AbortSignal extends EventTarget {
  aborted = false;
  reason: unknown;
  onabort: ((event: Event) => void) | null = null;

  static abort(reason?: unknown): AbortSignal {
    return abort(new AbortSignal(), reason);
  }

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
    setTimeout(() => abort(signal, reason), ms).unref();
    return signal;
  }

  static any(sources: AbortSignal[]): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) return abort(signal, source.reason);
      source.addEventListener('abort', () => abort(signal, source.reason));
    }
    return signal;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
}

function abort(signal: AbortSignal, reason: unknown): AbortSignal {
  if (signal.aborted) return signal;
  signal.aborted = true;
  signal.reason = reason === undefined ? new DOMException('This operation was aborted', 'AbortError') : reason;
  const event = new Event('abort');
  signal.onabort?.(event);
  signal.dispatchEvent(event);
  return signal;
}

class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    abort(this.signal, reason);
  }
}

const classes = { DOMException, Event, CustomEvent, EventTarget, AbortSignal, AbortController };

export type EventClasses = typeof classes;

export default (runtime: RealmRuntime): EventClasses => share(runtime, classes);
