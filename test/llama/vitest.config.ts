import { defineConfig } from 'vitest/config';

// Opt-in: it needs llama-server on the PATH, and a GGUF file named by LLAMA_MODEL.
export default defineConfig({
  test: {
    include: ['test/llama/*.llama.ts'],
    globalSetup: ['test/support/build.ts'],
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 1_200_000,
    hookTimeout: 120_000,
  },
});
