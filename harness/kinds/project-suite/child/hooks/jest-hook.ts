// Jest runs this before each suite.
import { sendProgress } from '../report.js';

type Hook = (run: () => void) => void;
const { beforeAll, beforeEach, afterEach, expect } = globalThis as unknown as Record<
  'beforeAll' | 'beforeEach' | 'afterEach',
  Hook
> & { expect: { getState(): { testPath: string; currentTestName: string } } };

const file = expect.getState().testPath;
beforeAll(() => sendProgress({ kind: 'loaded', file }));
beforeEach(() => sendProgress({ kind: 'begin', file, name: expect.getState().currentTestName }));
afterEach(() => sendProgress({ kind: 'end', file, name: expect.getState().currentTestName }));
