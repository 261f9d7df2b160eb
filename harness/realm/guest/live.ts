// Runs code for a person: a program at a terminal, or the orders of a page.
import type { Outcome } from '../../model/observation.js';
import type { LiveInput, LiveJob, LiveOrder, LiveReply } from '../protocol.js';
import { functionNamed, outcomeOf } from './calls.js';
import { moveClockTo, now, resetClock } from './clock.js';
import { config } from './config.js';
import { awaitCall, resetLoop, type Running, settle, wait } from './event-loop.js';
import { emit } from './events.js';
import { askHost } from './host.js';
import { attach, attachLive, type LiveIo, print } from './io.js';
import { loadModules } from './load.js';
import { endingSoFar, halt, startBudget, stop } from './meter.js';
import { append, apply, type Callable, construct, max, type Members, parse, toJson } from './primordials.js';
import { reseed } from './random.js';
import { modulesFor, runCase } from './run-case.js';
import { TestScope } from './test-code.js';

const FRAMES_FOR_THE_HOST = 1_000;

/** A stack that is nearly full must overflow here, and not in the process, halfway through a message. */
function reserveStack(frames: number): number {
  return frames === 0 ? 0 : reserveStack(frames - 1) + 1;
}

/** Carries a live job's input and output to and from the person who is using it. */
class LiveChannel implements LiveIo {
  private printedLength = 0;
  private lastMessageAt = 0;
  private hasInput: boolean;

  constructor(
    private readonly job: LiveJob,
    { isTerminal }: { isTerminal: boolean },
  ) {
    this.hasInput = isTerminal;
  }

  print(text: string): void {
    this.printedLength += text.length;
    if (this.printedLength > config.limits.outputKb * 1024) stop('output');
    this.report({ kind: 'printed', text, afterMs: this.pause() });
  }

  echo(answer: string): void {
    if (this.job.echoes) print(`${answer}\n`);
  }

  readLine(): string | null {
    if (!this.hasInput || endingSoFar()) return null;
    const { line, waitedMs } = this.listen();
    moveClockTo((this.lastMessageAt = now() + waitedMs));
    this.hasInput = line !== undefined;
    return line ?? null;
  }

  /** Waits for the next input, and gives the code a new step budget. */
  listen(outcome?: Outcome): LiveInput {
    this.report({ kind: 'listening', outcome, afterMs: this.pause() });
    const input = parse(askHost((host) => host.readInput())) as LiveInput;
    this.printedLength = 0;
    startBudget(this.job.steps);
    return input;
  }

  private pause(): number {
    const since = this.lastMessageAt;
    this.lastMessageAt = now();
    return max(0, now() - since);
  }

  private report(reply: LiveReply): void {
    reserveStack(FRAMES_FOR_THE_HOST);
    askHost((host) => host.report(toJson(reply)));
  }
}

function runOrder(order: LiveOrder, scope: TestScope, instances: Members[]): unknown {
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
function* runOrders(job: LiveJob, channel: LiveChannel): Running<Outcome> {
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
    const { order, waitedMs } = channel.listen(outcome);
    yield* wait(waitedMs);
    const call = (): unknown => order && runOrder(order, scope, instances);
    outcome = endingSoFar() ?? (yield* outcomeOf(yield* awaitCall(call, false), { viewed: false }));
    // Callbacks that a halted order left waiting must not run on the next one's budget.
    if (endingSoFar()) yield* settle();
  }
}

export function* runLive(job: LiveJob): Running<Outcome> {
  const isTerminal = job.input.call.kind === 'program' || job.input.call.kind === 'code';
  const channel = new LiveChannel(job, { isTerminal });
  attachLive(channel);
  return isTerminal ? (yield* runCase(job)).outcome : yield* runOrders(job, channel);
}
