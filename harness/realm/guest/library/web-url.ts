import { URL, URLSearchParams } from 'whatwg-url';
import type { RealmRuntime } from '../runtime.js';
import { CUSTOM_INSPECT, share } from './support/share.js';

type InspectNested = (value: unknown, options: object) => string;

export type UrlClasses = { URL: typeof URL; URLSearchParams: typeof URLSearchParams };

const PARTS = 'href origin protocol username password host hostname port pathname search searchParams hash';

function inspectUrl(this: URL, _depth: number, options: object, inspect: InspectNested): string {
  const parts = PARTS.split(' ').map((part) => [part, Reflect.get(this, part)]);
  return `${this.constructor.name} ${inspect(Object.fromEntries(parts), options)}`;
}

function inspectParams(this: URLSearchParams, _depth: number, options: object, inspect: InspectNested): string {
  const pairs = [...this].map(([name, value]) => `${inspect(name, options)} => ${inspect(value, options)}`);
  if (pairs.length === 0) return 'URLSearchParams {}';
  const line = pairs.join(', ');
  return line.length > 80 ? `URLSearchParams {\n  ${pairs.join(',\n  ')} }` : `URLSearchParams { ${line} }`;
}

/** Node's error for a bad address has a code, and no address in its message. */
const CheckedUrl = new Proxy(URL, {
  construct(target, args: [string, string?], newTarget) {
    if (URL.canParse(...args)) return Reflect.construct(target, args, newTarget);
    throw Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: `${args[0]}` });
  },
});

export default (runtime: RealmRuntime): UrlClasses => {
  Object.defineProperties(URL.prototype, {
    [CUSTOM_INSPECT]: { value: inspectUrl },
    constructor: { value: CheckedUrl },
  });
  Object.defineProperty(URLSearchParams.prototype, CUSTOM_INSPECT, { value: inspectParams });
  return share(runtime, { URL: CheckedUrl, URLSearchParams });
};
