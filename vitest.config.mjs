import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relay frames are CommonJS TypeScript, which the default pattern leaves out.
  oxc: { include: /\.[cm]?tsx?$/ },
  test: {
    include: ['{fixture-server,clients,lab,scripts,test}/**/*.test.ts'],
    globalSetup: [
      'test/support/install-clients.ts',
      'test/support/install-chromium.ts',
      'test/support/install-spec-schemas.ts',
    ],
    setupFiles: 'test/support/seed.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    maxConcurrency: 3,
  },
});
