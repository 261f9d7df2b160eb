// What the reference's source says about its subject's inputs. All of it is plain JSON.

export type TypeShape =
  | { kind: 'number' | 'string' | 'boolean' | 'bigint' | 'null' | 'undefined' }
  /** `any`, `unknown`, a type parameter, or no annotation. */
  | { kind: 'unknown' }
  /** `code` names the member of an enum. */
  | { kind: 'literal'; value: string | number | boolean; code?: string }
  | { kind: 'array' | 'set'; items: TypeShape }
  | { kind: 'tuple'; items: TypeShape[] }
  | { kind: 'object'; fields: { name: string; type: TypeShape; optional: boolean }[] }
  | { kind: 'record' | 'map'; keys: TypeShape; values: TypeShape }
  | { kind: 'union'; options: TypeShape[] }
  /** What only an example can supply: a function, an instance of a class, a type nested too deeply. */
  | { kind: 'other'; text: string };

export interface Parameter {
  name: string;
  /** For a rest parameter, the type of one argument. */
  type: TypeShape;
  optional: boolean;
  rest: boolean;
}

export interface Method {
  name: string;
  parameters: Parameter[];
}

/** What stands in the subject's code, and in the declarations that it reaches. */
export interface Constants {
  /** The numbers that an input may be measured against. A mere factor, as in `x * 100`, is not one. */
  numbers: number[];
  /** Strings that stand for one another: the cases of a switch, the keys of a table, the letters of `'aeiou'`. */
  groups: string[][];
  /** Every identifier; also `name()` for each function that is called, and `this.name` for each member used. */
  names: string[];
}

export interface Signature {
  /** A function's, or a class's constructor's. */
  parameters: Parameter[];
  /** A class's public methods. */
  methods: Method[];
  /** A class's public getters. */
  getters: string[];
  constants: Constants;
}
