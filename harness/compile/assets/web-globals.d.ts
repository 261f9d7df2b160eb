// The globals that Node shares with browsers.
/* eslint-disable @typescript-eslint/no-explicit-any, no-var */

declare function structuredClone<Value>(value: Value, options?: object): Value;
declare function atob(base64: string): string;
declare function btoa(text: string): string;

declare var crypto: {
  randomUUID(): `${string}-${string}-${string}-${string}-${string}`;
  getRandomValues<View extends ArrayBufferView>(view: View): View;
};

interface PerformanceEntry {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
}

declare var performance: {
  timeOrigin: number;
  now(): number;
  mark(name: string): PerformanceEntry;
  measure(name: string, start?: string, end?: string): PerformanceEntry;
  getEntries(): PerformanceEntry[];
  getEntriesByName(name: string, type?: string): PerformanceEntry[];
  getEntriesByType(type: string): PerformanceEntry[];
  clearMarks(name?: string): void;
  clearMeasures(name?: string): void;
};

declare class TextEncoder {
  readonly encoding: string;
  encode(text?: string): Uint8Array<ArrayBuffer>;
  encodeInto(text: string, target: Uint8Array): { read: number; written: number };
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean; ignoreBOM?: boolean });
  readonly encoding: string;
  decode(bytes?: ArrayBufferLike | ArrayBufferView | null, options?: { stream?: boolean }): string;
}

declare class URL {
  constructor(url: string | { toString(): string }, base?: string | URL);
  static canParse(url: string | URL, base?: string | URL): boolean;
  static parse(url: string | URL, base?: string | URL): URL | null;
  href: string;
  protocol: string;
  username: string;
  password: string;
  host: string;
  hostname: string;
  port: string;
  pathname: string;
  search: string;
  hash: string;
  readonly origin: string;
  readonly searchParams: URLSearchParams;
  toJSON(): string;
}

declare class URLSearchParams {
  constructor(init?: string | object);
  readonly size: number;
  get(name: string): string | null;
  getAll(name: string): string[];
  has(name: string, value?: string): boolean;
  set(name: string, value: string): void;
  append(name: string, value: string): void;
  delete(name: string, value?: string): void;
  sort(): void;
  forEach(visit: (value: string, name: string, params: URLSearchParams) => void, thisArg?: unknown): void;
  keys(): ArrayIterator<string>;
  values(): ArrayIterator<string>;
  entries(): ArrayIterator<[string, string]>;
  [Symbol.iterator](): ArrayIterator<[string, string]>;
}

declare class DOMException extends Error {
  constructor(message?: string, name?: string);
  readonly code: number;
}

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
}

declare class Event {
  constructor(type: string, init?: EventInit);
  readonly type: string;
  readonly target: EventTarget | null;
  readonly currentTarget: EventTarget | null;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly defaultPrevented: boolean;
  preventDefault(): void;
  stopPropagation(): void;
  stopImmediatePropagation(): void;
}

declare class CustomEvent<Detail = any> extends Event {
  constructor(type: string, init?: EventInit & { detail?: Detail });
  readonly detail: Detail;
}

type EventListener = { listen(event: Event): void }['listen'];

declare class EventTarget {
  addEventListener(type: string, listener: EventListener | { handleEvent: EventListener }, options?: unknown): void;
  removeEventListener(type: string, listener: EventListener | { handleEvent: EventListener }, options?: unknown): void;
  dispatchEvent(event: Event): boolean;
}

declare class AbortSignal extends EventTarget {
  static abort(reason?: unknown): AbortSignal;
  static timeout(ms: number): AbortSignal;
  static any(signals: AbortSignal[]): AbortSignal;
  readonly aborted: boolean;
  readonly reason: any;
  onabort: EventListener | null;
  throwIfAborted(): void;
}

declare class AbortController {
  readonly signal: AbortSignal;
  abort(reason?: unknown): void;
}

// `fetch` refuses when it is called, but a file may hold a function that uses it and is not marked.
declare function fetch(url: string | URL, init?: RequestInit): Promise<Response>;

type RequestInit = Record<string, any>;

interface Response {
  readonly ok: boolean;
  readonly status: number;
  readonly statusText: string;
  readonly url: string;
  readonly headers: { get(name: string): string | null; has(name: string): boolean };
  json(): Promise<any>;
  text(): Promise<string>;
  arrayBuffer(): Promise<ArrayBuffer>;
}
