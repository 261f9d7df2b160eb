// vitest runs this before each suite.
import { afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { sendProgress } from '../report.js';

interface Task {
  name: string;
  suite?: Task;
  /** Only a file has this. */
  filepath?: string;
}

const titlesOf = (task?: Task): string[] => (task?.name && !task.filepath ? [...titlesOf(task.suite), task.name] : []);
const file = (): string => expect.getState().testPath ?? '';

beforeAll(() => sendProgress({ kind: 'loaded', file: file() }));
beforeEach(({ task }) => sendProgress({ kind: 'begin', file: file(), name: titlesOf(task).join(' ') }));
afterEach(({ task }) => sendProgress({ kind: 'end', file: file(), name: titlesOf(task).join(' ') }));
