// A shape is a set of values: the part of a task's domain that one argument, or one piece of it, may come from.
import type { ArgSchema } from '../../../model/spec.js';
import type { Value } from '../../../model/value.js';

export type Shape =
  | ChoiceShape
  | NumberShape
  | ListShape
  | TupleShape
  | CodedShape
  | { kind: 'union'; options: Shape[] }
  /** A constructor's arguments, where the test gives their schemas. */
  | { kind: 'schemas'; args: ArgSchema[] };

export interface ChoiceShape {
  kind: 'choice';
  values: Value[];
  /** These values are drawn more often, because the fixed tests or the reference's code name them. */
  favourites?: Value[];
}

export interface NumberShape {
  kind: 'number';
  min: number;
  max: number;
  decimals: number;
  /** The fixed tests' numbers. */
  seen: number[];
  /** The constants in the reference's code. Plans store them under this name. */
  marks: number[];
}

export interface ListShape {
  kind: 'list';
  items: Shape;
  min: number;
  max: number;
  traits: Trait[];
}

export interface TupleShape {
  kind: 'tuple';
  items: Shape[];
  names: string[];
  relations: Relation[];
}

/** A coded value is another value written differently. For example, a sentence is a list of words. */
export interface CodedShape {
  kind: 'coded';
  codec: Codec;
  inner: Shape;
}

export type Codec =
  | { kind: 'characters' | 'roman' | 'bigint' | 'set' | 'map' | 'record' }
  /** With `isEnded`, the last part is followed by the separator too, as lines often are. */
  | { kind: 'separated'; separator: string; isEnded?: true }
  /** Runs of digits or letters, with fixed text before, between and after them. */
  | { kind: 'format'; fixed: string[]; slots: ('digits' | 'letters')[] }
  | { kind: 'numeral'; width: number }
  | { kind: 'object'; names: string[] }
  /** A call's arguments: a tuple where those left out are `undefined`, and the rest are one list. */
  | { kind: 'arguments'; count: number; rest: boolean };

/** A soft rule may hold in the fixed tests by chance. It is dropped where the reference has code for breaking it. */
interface MaybeSoft {
  soft?: true;
}

/** Which numbers or strings of a list a trait is about: each item, one place in each item, or all leaves together. */
export type ListColumn = 'items' | 'leaves' | number;

/** A trait is a rule about a list as a whole. */
export type Trait = MaybeSoft &
  (
    | { kind: 'sorted'; column: ListColumn; descending: boolean }
    | { kind: 'distinct'; column: ListColumn }
    | { kind: 'length'; length: number }
    /** The list has at least one of the characters that the reference searches for. */
    | { kind: 'holds'; anyOf: string[] }
    /** No item is larger than the length plus `slack`: a permutation, or a list of indexes. */
    | { kind: 'indexes'; slack: number }
    /** The length is a multiple of `step`, as in a text of three-letter codes. */
    | { kind: 'multiple'; step: number }
    /** With a `separator`, each row is a text and its width is the number of its parts. */
    | { kind: 'rectangular'; separator?: string }
    | { kind: 'square'; separator?: string }
    | { kind: 'balanced' }
    /** `alone`: whether a run of digits may still be a single 0. */
    | { kind: 'no-leading-zero'; alone: boolean }
    /** Which kinds of character may stand side by side. `alike` maps a character to the one that it stands for. */
    | { kind: 'neighbours'; pairs: string[]; alike: Record<string, string> }
  );

/** A number that is read off one item of a tuple. `parts` counts the words, lines or entries of a coded value. */
export interface Measure {
  at: number;
  of: 'value' | 'length' | 'parts' | 'width' | 'largest';
}

/** A relation is a rule between the items of a tuple. */
export type Relation = MaybeSoft &
  (
    | { kind: 'compare'; left: Measure; right: Measure; operator: '=' | '<='; offset: number }
    | { kind: 'member' | 'same-type'; item: number; of: number }
    | { kind: 'triangle' }
    | { kind: 'date'; year?: number; month: number; day: number }
  );

export function choice(values: Value[]): ChoiceShape {
  return { kind: 'choice', values };
}

export function tupleOf(items: Shape[], names: string[]): TupleShape {
  return { kind: 'tuple', items, names, relations: [] };
}

export function coded(codec: Codec, inner: Shape): CodedShape {
  return { kind: 'coded', codec, inner };
}

export function union(options: Shape[]): Shape {
  return options.length === 1 ? options[0]! : { kind: 'union', options };
}
