// Runs code for a person: a program at a terminal, or the orders of a page.
import type { Outcome } from '../../model/observation.js';
import type { LiveJob, LiveOrder } from '../protocol.js';
import { type Callable, functionNamed, outcomeOf } from './calls.js';
import { reseed } from './chance.js';
import { resetClock } from './clock.js';
import { Conversation } from './conversation.js';
import { awaitCall, resetLoop, type Running, settle, wait } from './event-loop.js';
import { emit } from './events.js';
import { attach, talkTo } from './io.js';
import { loadModules } from './load.js';
import { endingSoFar, halt } from './meter.js';
import { append, apply, construct } from './primordials.js';
import { modulesFor, runCase } from './run-case.js';
import { TestScope } from './test-code.js';

type Members = Record<string, unknown>;

function carryOut(order: LiveOrder, scope: TestScope, instances: Members[]): unknown {
  const { name } = order;
  const args = 'args' in order ? scope.build(order.args) : [];
  if (order.kind === 'call') return apply(functionNamed(name), undefined, args);
  if (!('instance' in order)) {
    append(instances, construct(functionNamed(name), args) as Members);
    return instances.length - 1;
  }
  const instance = instances[order.instance];
  if (!instance || !(name in instance)) return halt({ kind: 'missing', name });
  const member = instance[name];
  if (order.kind === 'get') return member;
  return typeof member === 'function' ? apply(member as Callable, instance, args) : halt({ kind: 'missing', name });
}

/** Ends only if the files cannot be loaded. An order that fails leaves the instances for the next one. */
function* takeOrders(job: LiveJob, conversation: Conversation): Running<Outcome> {
  const failure = yield* loadModules(modulesFor(job.needs), { steps: job.steps, seed: job.input.seed });
  if (failure) return failure;
  attach(job.input);
  resetLoop();
  resetClock();
  reseed(job.input.seed);
  emit('loaded');
  const scope = new TestScope(job.needs);
  const instances: Members[] = [];
  for (let outcome: Outcome | undefined; ;) {
    const { order, waitedMs } = conversation.listen(outcome);
    yield* wait(waitedMs);
    const call = (): unknown => order && carryOut(order, scope, instances);
    outcome = endingSoFar() ?? (yield* outcomeOf(yield* awaitCall(call, false), { viewed: false }));
    // What a halted order left waiting must not run on the next one's budget.
    if (endingSoFar()) yield* settle();
  }
}

export function* runLive(job: LiveJob): Running<Outcome> {
  const isTerminal = job.input.call.kind === 'program' || job.input.call.kind === 'code';
  const conversation = new Conversation(job, { isTerminal });
  talkTo(conversation);
  return isTerminal ? (yield* runCase(job)).outcome : yield* takeOrders(job, conversation);
}
