// Makes the error of a failed assertion fit for a beginner to read.
import type { ThrownError } from '../../../model/observation.js';
import type { Value } from '../../../model/value.js';
import type { Wording } from './tree.js';

// eslint-disable-next-line no-control-regex -- vitest colours its messages for a terminal.
const COLOURS = /\x1b\[\d+m/g;

/** Shown in brackets, which set it apart from a string. */
const inWords = (type: string): Value => ({ kind: 'opaque', type });

export function legible(error: ThrownError, wording: Wording | undefined): ThrownError {
  if (error.name !== 'AssertionError') return error;
  const message = error.message
    .replace(COLOURS, '')
    .replace(' // Object.is equality', '')
    .replace(/\s+(Received:|Number of calls:)[^]*/, '');
  if (/^Missing expected (exception|rejection)/.test(message))
    return { ...error, compared: { expected: inWords('an error'), got: inWords('no error') } };
  // A long message has been cut short.
  if (!wording?.message.startsWith(error.message) || !error.compared) return { ...error, message };
  const got = wording.got === undefined ? error.compared.got : inWords(wording.got);
  return { ...error, message, compared: { expected: inWords(wording.expected), got } };
}
