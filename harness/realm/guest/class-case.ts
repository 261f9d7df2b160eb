import type { Action, ClassCall } from '../../model/case.js';
import type { Moment, Observation, Outcome } from '../../model/observation.js';
import { UNDEFINED } from '../../model/value.js';
import { type CallResult, callWith, functionNamed, outcomeOf } from './calls.js';
import { moveClockTo, now } from './clock.js';
import { config } from './config.js';
import { awaitCall, type Running, wait } from './event-loop.js';
import { pauseRecording, printedLength } from './io.js';
import { endingSoFar } from './meter.js';
import { append, apply, type Callable, construct, type Members } from './primordials.js';
import type { TestScope } from './test-code.js';

const NOTHING: Outcome = { kind: 'returned', value: UNDEFINED };

function* readMember(instance: Members, member: string): Running<Outcome> {
  return yield* outcomeOf(yield* awaitCall(() => instance[member], false), { viewed: false });
}

function* act(scope: TestScope, instance: Members, action: Action): Running<CallResult> {
  // This resets the count of clock readings, so that a case with many actions is not taken for a busy wait.
  moveClockTo(now());
  if (action.kind === 'get') return { outcome: yield* readMember(instance, action.member) };
  if (action.kind === 'wait') {
    yield* wait(action.ms);
    return { outcome: endingSoFar() ?? NOTHING };
  }
  let isMissing = false;
  const callMethod = (args: unknown[]): unknown => {
    const method = instance[action.method];
    isMissing = typeof method !== 'function';
    const value = isMissing ? undefined : apply(method as Callable, instance, args);
    // A method that returns its own object, for chaining, would otherwise have its insides compared.
    return value === instance && config.view === undefined ? Symbol.for('this') : value;
  };
  const result = yield* callWith(scope, action.args, callMethod, { toTheEnd: false, views: 'all' });
  return isMissing ? { outcome: { kind: 'missing', name: action.method } } : result;
}

function* momentAfter(
  { outcome, argsAfter, isPromise, shared }: CallResult,
  instance: Members | undefined,
): Running<Moment> {
  const observed: Moment['observed'] = [];
  for (let index = 0; instance && index < config.observe.length && !endingSoFar(); index++) {
    const member = config.observe[index] as string;
    append(observed, [member, yield* readMember(instance, member)]);
  }
  return { outcome, observed, printedLength: printedLength(), argsAfter, isPromise, shared };
}

/** `other` is done to a second instance before the last action. What it gives and prints is not recorded. */
export function* runClassCase(
  scope: TestScope,
  call: ClassCall,
  other?: ClassCall,
): Running<Pick<Observation, 'outcome' | 'moments'>> {
  let instance: Members | undefined;
  const make = (args: unknown[]): void =>
    void (instance = construct(functionNamed(config.subject ?? ''), args) as Members);
  const made = yield* callWith(scope, call.args, make, { toTheEnd: false, views: 'none' });
  const moments = [yield* momentAfter(made, instance)];
  for (let index = 0; instance && index < call.actions.length && !endingSoFar(); index++) {
    if (other && index === call.actions.length - 1) {
      const resumeRecording = pauseRecording();
      yield* runClassCase(scope, other);
      resumeRecording();
      if (endingSoFar()) break;
    }
    const result = yield* act(scope, instance, call.actions[index] as Action);
    append(moments, yield* momentAfter(result, instance));
    if (result.outcome.kind !== 'returned' && result.outcome.kind !== 'threw') break;
  }
  return { outcome: endingSoFar() ?? NOTHING, moments };
}
