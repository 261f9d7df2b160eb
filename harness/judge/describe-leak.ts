// This file describes leaked state: a case that passes alone, but fails after other calls or beside another instance.
import type { Call, ClassCall } from '../model/case.js';
import type { CaseReport } from '../model/results.js';
import { counted, showCall } from '../model/show.js';
import type { Subject } from '../model/spec.js';
import { sentences } from './text.js';

/** One of several calls that are made on a single load of the code. */
export interface SequencedCall {
  call: Call;
  /** What is done to a second instance before the call's last action. */
  otherInstance?: ClassCall;
}

export const LEFT_OVER_HINT =
  'Something is left over from the first call, such as a total kept in a global variable. Declare it inside the function, so that every call starts afresh.';
const MEMO_HINT = 'If you save results to use again, the key must tell all inputs apart.';
const SHARED_HINT =
  'Your instances share something, such as a static field or a variable outside the class. Keep it in an ordinary field, and give each instance an array or object of its own.';

const MOST_SHOWN_CALLS = 5;

function showEarlier(subject: Subject | undefined, earlier: SequencedCall[]): string[] {
  const calls = earlier.flatMap(({ call, otherInstance }) => (otherInstance ? [call, otherInstance] : [call]));
  const shown = calls.slice(-MOST_SHOWN_CALLS).map((call, index, { length }) => {
    const text = showCall(subject, call, length > 1 ? `earlier${index + 1}` : 'earlier');
    if (call.kind === 'function') return `${text};`;
    // Each piece of test code has a scope of its own, since two may declare the same name.
    return call.kind === 'code' && /\b(const|let)\b/.test(text) ? `{ ${text} }` : text;
  });
  const leftOut = calls.length - shown.length;
  return leftOut > 0 ? [`// …${counted(leftOut, 'earlier call')}`, ...shown] : shown;
}

/** `report` is that of the last call, which failed. */
export function describeLeak(subject: Subject | undefined, calls: SequencedCall[], report: CaseReport): CaseReport {
  const { call, otherInstance } = calls.at(-1) as SequencedCall;
  const earlier = showEarlier(subject, calls.slice(0, -1));
  const lines = report.call.split('\n');
  if (otherInstance && call.kind === 'class')
    lines.splice(Math.min(call.actions.length, lines.length - 1) || 1, 0, showCall(subject, otherInstance, 'other'));
  const isClass = subject?.kind === 'class';
  const cause = isClass
    ? 'This is right with one instance, but not when there is another.'
    : `The last call is right on its own, but not after the ${calls.length > 2 ? 'calls' : 'call'} above it.`;
  return {
    ...report,
    call: [...earlier, ...lines].join('\n') + (call.kind === 'function' ? ';' : ''),
    message: sentences(cause, report.message),
    hint: isClass ? SHARED_HINT : sentences(LEFT_OVER_HINT, MEMO_HINT),
    afterEarlierCall: true,
  };
}
