import { defineConfig } from 'vitest/config';

// These tests need the package registry and real clients. `.ci/hosts` installs the clients and runs them.
export default defineConfig({
  test: {
    include: ['test/hosts/*.host.ts'],
    globalSetup: ['test/hosts/prepare.ts'],
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 400_000,
    maxWorkers: '100%',
  },
});
