// Seedmark runs the suites itself, so no test runner is installed. With this, an editor still checks their type assertions.
/* eslint-disable @typescript-eslint/no-explicit-any */
declare module 'vitest' {
  export { expectTypeOf } from 'expect-type';
  export function assertType<T>(value: T): void;
  export const describe: any, it: any, test: any, expect: any, assert: any, vi: any;
  export const beforeAll: any, beforeEach: any, afterEach: any, afterAll: any;
}
declare module '@jest/globals';

declare const expectTypeOf: typeof import('vitest').expectTypeOf, assertType: typeof import('vitest').assertType;
declare const describe: any, it: any, test: any, expect: any, vi: any, jest: any;
declare const beforeAll: any, beforeEach: any, afterEach: any, afterAll: any;
