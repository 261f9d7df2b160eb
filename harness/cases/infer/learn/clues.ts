import type { Constants } from '../../../model/signature.js';
import type { Widening } from '../../../model/spec.js';

/** A range of numbers or of lengths that the prompt gives. An open end is infinite. */
export interface StatedRange {
  min: number;
  max: number;
  of: 'value' | 'length';
  /** The parameters or fields that its sentence names. With none, it may be about any of them. */
  about: string[];
  /** This is false for a range that describes only one case of the task, or its result. */
  isLimit: boolean;
}

/** The clues are all that is known about one place in the input, besides its samples and its type. */
export interface InputClues {
  constants: Constants;
  /** The subject's name and the prompt, as lower-case words. */
  task: string;
  /** The name of the parameter or field, as lower-case words. */
  name: string;
  /** The names of the other parameters or fields. */
  siblings: string[];
  /** Whether the subject calls itself. */
  isRecursive: boolean;
  /** How many lists or texts contain this place. */
  depth: number;
  /** Whether it is one row of a grid that is written as text. */
  isRow?: boolean;
  ranges: StatedRange[];
  /** An audit may ask for inputs that go beyond the fixed tests in this one way. */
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

/** Says whether the prompt tells how to break ties. Only then is it fair to test them. */
export function speaksOfTies({ task }: Pick<InputClues, 'task'>): boolean {
  return /\b(ties?|tied|first|last|earliest|leftmost|stable|strictly|non (de|in)creasing)\b/.test(task);
}
