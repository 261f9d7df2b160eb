import { wrongType } from '../node/errors.js';
import type { Output } from '../node/output.js';
import type { RealmRuntime } from '../runtime.js';
import { ASK, defineLineInterface, type InterfaceOptions, type LineInterface } from './support/line-interface.js';
import { CONTROL, type ReadStream } from './support/read-stream.js';
import { share, unsupported } from './support/share.js';

function askAndWait(this: LineInterface, text: string): Promise<string> {
  return new Promise((answer) => this[ASK]({ text, answer, isPromised: true }));
}

function askAndCall(this: LineInterface, text: string, ...rest: unknown[]): void {
  const callback = rest.find((argument) => typeof argument === 'function');
  if (callback) this[ASK]({ text, answer: (line) => callback(line), isPromised: false });
}

function withInterface(Base: new (options: InterfaceOptions) => LineInterface, question: object): object {
  class Interface extends Base {}
  Object.defineProperty(Interface.prototype, 'question', { value: question, writable: true, configurable: true });

  function createInterface(first: InterfaceOptions | ReadStream, output?: Output): Interface {
    const options = first && CONTROL in first ? { input: first, output } : first;
    if (!options?.input?.[CONTROL]) throw wrongType('input', 'a stream such as process.stdin', options?.input);
    return new Interface(options);
  }
  return { Interface, createInterface };
}

/** These write the same escape sequences as in Node, to a terminal or not. */
const cursorControls = {
  clearLine: (stream: Output, side: number) => stream.write(`\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`),
  clearScreenDown: (stream: Output) => stream.write('\x1b[0J'),
  cursorTo: (stream: Output, x: number, y?: unknown) =>
    stream.write(typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  moveCursor(stream: Output, dx: number, dy: number) {
    const move = (by: number, back: string, on: string): string =>
      by ? `\x1b[${Math.abs(by)}${by < 0 ? back : on}` : '';
    return stream.write(move(dx, 'D', 'C') + move(dy, 'A', 'B'));
  },
};

export default (runtime: RealmRuntime): object => {
  const Base = defineLineInterface(runtime);
  runtime.trackChanges(Base.prototype);
  Object.assign(askAndCall, { [Symbol.for('nodejs.util.promisify.custom')]: askAndWait });
  return share(runtime, {
    ...withInterface(Base, askAndCall),
    ...cursorControls,
    ...unsupported(runtime, 'readline', 'emitKeypressEvents'),
    promises: share(runtime, withInterface(Base, askAndWait)),
  });
};
