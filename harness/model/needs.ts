// What marking tells the compiler.
import type { Rules } from './spec.js';
import type { SourceFile } from './submission.js';
import type { Json } from './value.js';

/** What an assignment decides about compiling. */
export interface CompileSettings {
  compilerOptions: Record<string, Json>;
  provide: string[];
  support: SourceFile[];
  packages: string[];
  /** The module behind each specifier of a package, such as `lodash/fp`. */
  packageEntries: [specifier: string, path: string][];
  packageTypes?: PackageTypes;
}

/** The declaration files of the listed packages, with the file behind each import. */
export interface PackageTypes {
  entries: [specifier: string, path: string][];
  files: (SourceFile & { imports: [specifier: string, path: string][] })[];
}

/** A top-level name to find. */
export interface Wanted {
  name: string;
  aliases: string[];
  /** The reference's file that holds it. */
  home?: string;
  /** Whether a default export can stand for it: one without a name, or any, as where the reference's is the default. */
  asDefault?: 'nameless' | 'any';
  /** Whether it names a type, and not a value. */
  isType?: true;
  /** For a type: the most type arguments that a test gives it. Its stub has no further optional parameter. */
  typeArguments?: number;
  /** For a type that a suite uses but does not test. A kit gives it in full if the signature of a function needs it. */
  mayBeGiven?: boolean;
}

/** What one question needs of a submission. */
export interface Requirements {
  subject?: Wanted;
  program?: string;
  /** Other names of the solution that the question's own code calls. */
  helpers: Wanted[];
  uses: Wanted[];
  rules?: Rules;
  /** The members that the tests use, for a question with rules. The rules do not apply to methods that nothing calls. */
  members?: string[];
}
