import EventEmitter from 'events/events.js';
import type { RealmRuntime } from '../runtime.js';
import { share } from './support/share.js';

export type EventsModule = typeof EventEmitter;
export type Emitter = InstanceType<EventsModule>;

/** `events.on`, which the port lacks: the arguments of each event, for `for await`. */
function on(emitter: Emitter, event: string): AsyncGenerator<unknown[]> {
  const queue: (() => unknown[])[] = [];
  let wake = (): void => {};
  const enqueue = (outcome: () => unknown[]): void => {
    queue.push(outcome);
    wake();
  };
  const onEvent = (...args: unknown[]): void => enqueue(() => args);
  const onError = (error: unknown): void =>
    enqueue(() => {
      throw error;
    });
  emitter.on(event, onEvent).on('error', onError);

  return (async function* () {
    try {
      for (;;) {
        const next = queue.shift();
        if (next) yield next();
        else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      emitter.off(event, onEvent).off('error', onError);
    }
  })();
}

export default (runtime: RealmRuntime): EventsModule => {
  const { defaultMaxListeners } = EventEmitter;
  runtime.on('reset', () => (EventEmitter.defaultMaxListeners = defaultMaxListeners));
  const getEventListeners = (emitter: Emitter, event: string): unknown[] => emitter.listeners(event);
  return share(runtime, Object.assign(EventEmitter, { on, getEventListeners, setMaxListeners() {} }));
};
