// Most answers are exactly what the reference gave. Recognising such a reply by its text saves parsing and judging it.
import type { Observation } from '../model/observation.js';
import type { Reply } from './protocol.js';

/** This cannot match inside a text, where JSON escapes the quotes. */
const STEPS = /,"steps":\d+/g;

/** Each expected answer is written out once for the class. */
const lines = new WeakMap<Observation, string>();

function lineFor(expected: Observation): string {
  const line = JSON.stringify({ kind: 'answer', answer: expected } satisfies Reply).replace(STEPS, '');
  lines.set(expected, line);
  return line;
}

/** Whether a line from the sandbox gives the expected answer, apart from the number of steps that it took. */
export function isReplyWith(expected: Observation, line: string): boolean {
  return line.replace(STEPS, '') === (lines.get(expected) ?? lineFor(expected));
}
