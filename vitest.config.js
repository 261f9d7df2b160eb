import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    exclude: ['**/fixtures/**', '**/node_modules/**'],
    globalSetup: ['tests/support/build.ts'],
    // Most of a test's time goes on processes that it waits for.
    maxWorkers: '100%',
    // Tests start real processes. The timeout only ends a hang; speed is measured in bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
