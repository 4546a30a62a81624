import { readdirSync } from 'node:fs'

// Inline projects inherit the source condition; the glob form does not.
export default readdirSync(new URL('packages', import.meta.url)).map((name) => ({
  test: {
    name,
    include: [`packages/${name}/test/**/*.test.ts`],
    setupFiles: ['vitest.setup.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
}))
