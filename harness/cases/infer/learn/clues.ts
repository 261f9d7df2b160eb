import type { Constants } from '../../../model/signature.js';
import type { Widening } from '../../../model/spec.js';

/** A range of numbers or of lengths that the prompt gives. An open end is infinite. */
export interface StatedRange {
  min: number;
  max: number;
  of: 'value' | 'length';
  /** The parameters or fields that its sentence names. With none, it may be about any of them. */
  about: string[];
  /** False for a range that only describes one case of the task, or its result. */
  isLimit: boolean;
}

/** All that is known about one place in the input, besides its samples and its type. */
export interface InputClues {
  constants: Constants;
  /** The subject's name and the prompt, as lower-case words. */
  task: string;
  /** The name of the parameter or field, as lower-case words. */
  name: string;
  /** The names of the others beside it. */
  siblings: string[];
  /** Whether the subject calls itself. */
  isRecursive: boolean;
  /** How many lists or texts lie round it. */
  depth: number;
  /** Whether it is one row of a grid that is written as text. */
  isRow?: boolean;
  ranges: StatedRange[];
  /** The one way in which an audit wants inputs to go past the fixed tests. */
  widening?: Widening;
}

/** `daysIn_month` becomes `days in month`. */
export function wordsOf(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}]+/gu, ' ')
    .trim()
    .toLowerCase();
}

export function inside(clues: InputClues): InputClues {
  return { ...clues, depth: clues.depth + 1 };
}

export function named(clues: InputClues, names: string[], at: number): InputClues {
  return { ...clues, name: wordsOf(names[at]!), siblings: names.filter((_, other) => other !== at).map(wordsOf) };
}

/** Whether the task says what happens to equal items, so that a student can be asked. */
export function speaksOfTies({ task }: Pick<InputClues, 'task'>): boolean {
  return /\b(ties?|tied|first|last|earliest|leftmost|stable|strictly|non (de|in)creasing)\b/.test(task);
}
