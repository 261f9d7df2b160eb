import port from 'path-browserify';
import { WORKING_FOLDER } from '../node/paths.js';
import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

export type PathModule = typeof port;

export default (runtime: RealmRuntime): PathModule => {
  const { resolve } = port;
  return share(runtime, Object.assign(port, { resolve: (...parts: string[]) => resolve(WORKING_FOLDER, ...parts) }));
};
