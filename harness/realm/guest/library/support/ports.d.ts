// The ports of Node's modules come without types. They are imported by file, so as not to be taken for Node's own.
declare module 'assert/build/assert.js' {
  export { default } from 'node:assert';
}
declare module 'events/events.js' {
  export { EventEmitter as default } from 'node:events';
}
declare module 'path-browserify' {
  export { default } from 'node:path';
}
declare module 'whatwg-url' {
  export { URL, URLSearchParams } from 'node:url';
}
