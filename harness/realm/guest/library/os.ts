import type { World } from '../world.js';
import { share, unsupported } from './support/share.js';

export default (world: World): object =>
  share(world, {
    EOL: '\n',
    platform: () => 'linux',
    type: () => 'Linux',
    arch: () => 'x64',
    endianness: () => 'LE',
    homedir: () => '/home/student',
    tmpdir: () => '/tmp',
    hostname: () => 'seedmark',
    availableParallelism: () => 1,
    ...unsupported(world, 'os', 'cpus freemem totalmem loadavg networkInterfaces release uptime userInfo version'),
  });
