import { refuseUnsupportedNode } from '../files/node-version.js';
import { messageOf } from '../model/problem.js';
import { runWithCodeCache } from './code-cache.js';
import { EXIT, warn } from './command.js';

// This comes first, since an older Node may fail to load the rest.
try {
  refuseUnsupportedNode();
} catch (error) {
  warn(messageOf(error));
  process.exit(EXIT.ourFault);
}

if (process.argv[2] === 'precheck') runWithCodeCache('precheck');
else await import('./commands-main.js');
