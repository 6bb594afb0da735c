import { defineConfig } from 'vitest/config';

// `.ci/hosts` installs the real clients and runs these. A "host" test needs the package registry.
// An "agent" test starts a coding agent, and runs where the only network is loopback.
export default defineConfig({
  test: {
    include: ['test/hosts/*.{host,agent}.ts'],
    globalSetup: ['test/hosts/prepare.ts'],
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 400_000,
    hookTimeout: 120_000,
    maxWorkers: '100%',
  },
});
