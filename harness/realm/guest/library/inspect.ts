import type { InspectOptions } from 'node-inspect-extracted';
import type { RealmRuntime } from '../runtime.js';
import { withHooks, withoutFrames } from './support/inspect-hooks.js';
import { whileReplaced } from './support/replace.js';

type Port = typeof import('node-inspect-extracted');

export interface Inspector {
  inspect(value: unknown, options?: InspectOptions): string;
  format(...values: unknown[]): string;
  formatWithOptions(options: InspectOptions, ...values: unknown[]): string;
  stripVTControlCharacters(text: string): string;
}

/** The port visits every item of a list to find named properties, which takes too long past this length. */
const LONG_LIST = 200;

/** The port saves references to built-ins while it loads, so faster ones are put in their place during the load. */
function loadPort(): Port {
  const describeAll = Object.getOwnPropertyDescriptors;
  const describeShort = (list: unknown[]): object => (list.length > LONG_LIST ? {} : describeAll(list));
  const port = whileReplaced<Port>(Object, 'getOwnPropertyDescriptors', describeShort, () =>
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- an import would run before the replacement
    require('node-inspect-extracted'),
  );
  // The first class instance that the port prints makes it read `URL`, a large library whose objects can print themselves.
  whileReplaced(globalThis, 'URL', class {}, () => port.inspect(new (class Instance {})()));
  return port;
}

export default (runtime: RealmRuntime): Inspector => {
  const port = loadPort();
  const defaults = { ...port.inspect.defaultOptions };
  runtime.on('reset', () => Object.assign(port.inspect.defaultOptions, defaults));
  runtime.trackChanges(port.inspect.styles);
  runtime.trackChanges(port.inspect.colors);

  const charged = (work: () => string): string => {
    const text = withHooks(work);
    runtime.charge(text.length);
    return text;
  };
  const inspect = (...args: [value: unknown, options?: InspectOptions]): string => {
    const text = charged(() => port.inspect(...args));
    return args[1]?.customInspect === false ? withoutFrames(text) : text;
  };
  const { custom, colors, styles, defaultOptions } = Object.getOwnPropertyDescriptors(port.inspect);
  Object.defineProperties(inspect, { custom, colors, styles, defaultOptions });
  runtime.trackChanges(inspect);

  return {
    inspect,
    format: (...values) => charged(() => port.format(...values)),
    formatWithOptions: (options, ...values) => charged(() => port.formatWithOptions(options, ...values)),
    stripVTControlCharacters: port.stripVTControlCharacters,
  };
};
