import { execFileSync } from 'node:child_process'
import { pathToFileURL } from 'node:url'
import { defineConfig, type Options } from 'tsup'
import { dshClient } from '../../scripts/dsh-client.ts'
import { thirdPartyNotices } from '../../scripts/notices.ts'
import manifest from './package.json' with { type: 'json' }

const SOURCE = '@agent-sync/source'

/** Replaces `tool-specs.ts` by its value, so that DSH's main thread loads neither zod nor the store. */
const evaluateToolSpecs: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'evaluate-tool-specs',
  setup(build) {
    build.onLoad({ filter: /tool-specs\.ts$/ }, ({ path }) => {
      const script = `console.log(JSON.stringify((await import(${JSON.stringify(pathToFileURL(path))})).TOOL_SPECS))`
      const args = [`--conditions=${SOURCE}`, '--input-type=module', '--eval', script]
      return { contents: `export const TOOL_SPECS = ${execFileSync(process.execPath, args, { encoding: 'utf8' })}` }
    })
  },
}

const notices = thirdPartyNotices()

export default defineConfig([
  {
    entry: ['src/index.ts', 'src/worker.ts'],
    format: 'esm',
    target: 'node22',
    splitting: false,
    removeNodeProtocol: false,
    esbuildOptions(options) {
      options.conditions = [SOURCE]
    },
    esbuildPlugins: [evaluateToolSpecs, notices],
  },
  { ...dshClient(manifest.name), esbuildPlugins: [notices] },
])
