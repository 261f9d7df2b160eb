// What a page's script sees, and what passes between it and the server.
import type { Json, Value } from '../../model/value.js';

/** An object that lives in the sandbox. */
export interface RemoteInstance {
  call<Result>(method: string, ...args: unknown[]): Promise<Result>;
  get<Result>(member: string): Promise<Result>;
}

/** The global `seedmark` of a page. Arguments cross as JSON, and orders are carried out in the order given. */
export interface Bridge {
  call<Result>(name: string, ...args: unknown[]): Promise<Result>;
  create(className: string, ...args: unknown[]): Promise<RemoteInstance>;
}

export const BRIDGE_PATHS = { script: '/.seedmark/bridge.js', open: '/.seedmark/open', order: '/.seedmark/order' };

export interface PageOrder {
  /** The id that the `open` request returned. */
  game: string;
  /** The time that has passed on the page since its last request. */
  waitedMs: number;
  kind: 'call' | 'create' | 'method' | 'get';
  name: string;
  instance?: number;
  args: Json[];
}

export type PageAnswer = { value: Value } | { problem: string };
