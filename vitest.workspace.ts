import { readdirSync } from 'node:fs'

const packages = readdirSync(new URL('packages', import.meta.url))

// Inline projects inherit the source condition; the glob form does not.
export default [...packages.map((name) => project(name, `packages/${name}/test`)), project('examples', 'examples')]

function project(name: string, folder: string) {
  return {
    test: {
      name,
      include: [`${folder}/**/*.test.ts`],
      setupFiles: ['vitest.setup.ts'],
      testTimeout: 60_000,
      hookTimeout: 60_000,
    },
  }
}
