// Gives a page the global `seedmark`, its only way to the solution.
import { messageOf } from '../../model/problem.js';
import type { Json, Value } from '../../model/value.js';
import { decode } from '../../realm/guest/decode.js';
import { type Bridge, BRIDGE_PATHS, type PageAnswer, type PageOrder } from './messages.js';
import { showProblem, showWaiting } from './notices.js';

const NO_SERVER = 'Seedmark is no longer running. Start it again, then reload this page.';

async function post(path: string, body: object): Promise<Value> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const answer = await fetch(path, request)
    .then((response) => response.json() as Promise<PageAnswer>)
    .catch(() => ({ problem: NO_SERVER }));
  if ('value' in answer) return answer.value;
  showProblem(answer.problem);
  throw new Error(answer.problem);
}

const game = showWaiting('Loading the code…', post(BRIDGE_PATHS.open, {})) as Promise<string>;
let queue: Promise<unknown> = game.catch(() => {});
let lastOrderAt: number | undefined;

function order<Result>(kind: PageOrder['kind'], name: string, args: unknown[], instance?: number): Promise<Result> {
  const answer = queue.then(async () => {
    const now = Date.now();
    const waitedMs = Math.max(0, now - (lastOrderAt ?? now));
    lastOrderAt = now;
    const message: PageOrder = { game: await game, waitedMs, kind, name, instance, args: args as Json[] };
    const value = await showWaiting(`Waiting for ${name}…`, post(BRIDGE_PATHS.order, message));
    return decode(value, { evaluate: () => undefined, prototypeOf: () => undefined }) as Result;
  });
  queue = answer.catch(() => {});
  return answer;
}

const seedmark: Bridge = {
  call: (name, ...args) => order('call', name, args),
  async create(className, ...args) {
    const instance = await order<number>('create', className, args);
    return {
      call: (method, ...methodArgs) => order('method', method, methodArgs, instance),
      get: (member) => order('get', member, [], instance),
    };
  },
};

Object.assign(globalThis, { seedmark });

// A page that throws on a result would otherwise stop without a word.
addEventListener('error', ({ error, message }) => showProblem(messageOf(error ?? message)));
addEventListener('unhandledrejection', ({ reason }) => showProblem(messageOf(reason)));
