import { defineConfig } from 'vitest/config'

// These tests install from the registry, so they cannot share the others' loopback-only network.
export default defineConfig({
  root: import.meta.dirname,
  ssr: { resolve: { conditions: ['@agent-sync/source'] } },
  test: { globalSetup: ['fresh-clone.ts'], fileParallelism: false, testTimeout: 600_000 },
})
