import port from 'path-browserify';
import { WORKING_FOLDER } from '../node/working-folder.js';
import type { World } from '../world.js';
import { share } from './support/share.js';

export type PathModule = typeof port;

export default (world: World): PathModule => {
  const { resolve } = port;
  return share(world, Object.assign(port, { resolve: (...parts: string[]) => resolve(WORKING_FOLDER, ...parts) }));
};
