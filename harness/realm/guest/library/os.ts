import type { RealmRuntime } from '../runtime.js';
import { share, unsupported } from './support/share.js';

export default (runtime: RealmRuntime): object =>
  share(runtime, {
    EOL: '\n',
    platform: () => 'linux',
    type: () => 'Linux',
    arch: () => 'x64',
    endianness: () => 'LE',
    homedir: () => '/home/student',
    tmpdir: () => '/tmp',
    hostname: () => 'seedmark',
    availableParallelism: () => 1,
    ...unsupported(runtime, 'os', 'cpus freemem totalmem loadavg networkInterfaces release uptime userInfo version'),
  });
