import type { TestError } from '../../compile/types/observe-type-tests.js';

/** The CPU time that the compiler may spend on one test of a student's type. */
export const STUDENT_CPU_MS = 5_000;
/** The reference gets less, so that a right type has room to be slower. */
export const REFERENCE_CPU_MS = 2_000;

/** The compiler's errors for a type that recurses too deeply, or makes too large a union or tuple. */
const TOO_DEEP = new Set([2321, 2589, 2590, 2799, 2800, 2859]);

export function isTooDeep({ code }: TestError): boolean {
  return TOO_DEEP.has(code);
}
