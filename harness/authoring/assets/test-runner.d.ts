// Seedmark runs the suites itself, so no test runner is installed. This keeps an editor from missing one.
/* eslint-disable @typescript-eslint/no-explicit-any */
declare module 'vitest';
declare module '@jest/globals';

declare const describe: any, it: any, test: any, expect: any, vi: any, jest: any;
declare const beforeAll: any, beforeEach: any, afterEach: any, afterAll: any;
