export { type Driver, publicDriver } from './driver.js';
export type { Bridge, RemoteInstance } from './page/messages.js';
export type { Played, PlayOptions } from './play.js';
