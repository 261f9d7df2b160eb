// The other names of the modules. Those without a body fail when they are used, not when they are imported.
/* eslint-disable @typescript-eslint/no-require-imports */

declare module 'node:buffer' {
  export * from 'buffer';
}
declare module 'node:crypto' {
  export * from 'crypto';
}
declare module 'node:fs' {
  export * from 'fs';
}
declare module 'node:fs/promises' {
  export * from 'fs/promises';
}
declare module 'node:module' {
  export * from 'module';
}
declare module 'node:os' {
  export * from 'os';
}
declare module 'node:path' {
  export * from 'path';
}
declare module 'node:perf_hooks' {
  export * from 'perf_hooks';
}
declare module 'node:readline' {
  export * from 'readline';
}
declare module 'node:readline/promises' {
  export * from 'readline/promises';
}
declare module 'node:stream' {
  export * from 'stream';
}
declare module 'node:stream/consumers' {
  export * from 'stream/consumers';
}
declare module 'node:timers' {
  export * from 'timers';
}
declare module 'node:timers/promises' {
  export * from 'timers/promises';
}
declare module 'node:url' {
  export * from 'url';
}
declare module 'node:util' {
  export * from 'util';
}
declare module 'path/posix' {
  export * from 'path';
}
declare module 'node:path/posix' {
  export * from 'path';
}
declare module 'node:assert' {
  import assert = require('assert');
  export = assert;
}
declare module 'assert/strict' {
  import assert = require('assert');
  export = assert;
}
declare module 'node:assert/strict' {
  import assert = require('assert');
  export = assert;
}
declare module 'node:events' {
  import events = require('events');
  export = events;
}
declare module 'process' {
  export = globalThis.process;
}
declare module 'node:process' {
  export = globalThis.process;
}
declare module 'console' {
  export = globalThis.console;
}
declare module 'node:console' {
  export = globalThis.console;
}

declare module 'node:*';
declare module 'async_hooks';
declare module 'child_process';
declare module 'cluster';
declare module 'constants';
declare module 'dgram';
declare module 'diagnostics_channel';
declare module 'dns';
declare module 'dns/*';
declare module 'domain';
declare module 'http';
declare module 'http2';
declare module 'https';
declare module 'inspector';
declare module 'net';
declare module 'path/win32';
declare module 'punycode';
declare module 'querystring';
declare module 'repl';
declare module 'stream/*';
declare module 'string_decoder';
declare module 'tls';
declare module 'tty';
declare module 'util/types';
declare module 'v8';
declare module 'vm';
declare module 'worker_threads';
declare module 'zlib';
