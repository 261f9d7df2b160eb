import port from 'assert/build/assert.js';
import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

export type AssertPort = typeof port;

export default (runtime: RealmRuntime): AssertPort => share(runtime, port);
