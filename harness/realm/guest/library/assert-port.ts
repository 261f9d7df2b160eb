import port from 'assert/build/assert.js';
import type { World } from '../world.js';
import { share } from './support/share.js';

export type AssertPort = typeof port;

export default (world: World): AssertPort => share(world, port);
