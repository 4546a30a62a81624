import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ['@agent-sync/source'] } },
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', 'install/**'],
    globalSetup: ['support/global-setup.ts'],
    setupFiles: ['../vitest.setup.ts'],
    fileParallelism: false,
    // Its cache keeps paths into the root install, and outlives them.
    fsModuleCache: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
})
