import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ['@agent-sync/source'] } },
  test: {
    exclude: ['**/node_modules/**', '.venv/**', 'install/**'],
    globalSetup: ['support/global-setup.ts'],
    setupFiles: ['../vitest.setup.ts'],
    maxWorkers: 2,
    // Its cache keeps paths into the root install, and outlives them.
    fsModuleCache: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      { extends: true, test: { name: 'newest', env: { E2E_DSH: 'newest' }, include: ['**/*.test.ts'] } },
      // Only what involves DSH runs again on its oldest release.
      { extends: true, test: { name: 'oldest', include: ['{dsh,delegate}/*.test.ts', 'two-way/connect.test.ts'] } },
    ],
  },
})
