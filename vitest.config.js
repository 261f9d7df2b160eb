import { defineConfig } from 'vitest/config';
import { filesOf } from './tests/support/projects.ts';

// Tests start real processes. The timeout only ends a hang; speed is measured in bench/.
const project = (name, options) => ({
  test: { name, include: filesOf(name), testTimeout: 300_000, hookTimeout: 300_000, ...options },
});

export default defineConfig({
  test: {
    globalSetup: ['tests/support/build.ts'],
    // Most of a test's time goes on processes that it waits for.
    maxWorkers: '100%',
    projects: [
      // Unit tests share their modules, so that each worker loads the TypeScript compiler once.
      project('unit', { isolate: false, unstubEnvs: true, restoreMocks: true }),
      project('product'),
      project('slow'),
    ],
  },
});
