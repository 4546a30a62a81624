// Everything goes into dist/preset, so that a copy of that folder is the whole plugin.
import { cp } from 'node:fs/promises'
import { defineConfig, type Options } from 'tsup'
import { dshClient } from '../../scripts/dsh-client.ts'
import { thirdPartyNotices } from '../../scripts/notices.ts'
import manifest from './package.json' with { type: 'json' }
import { BANNER } from './src/banner.ts'

const outDir = 'dist/preset'
const shared: Options = { outDir, esbuildPlugins: [thirdPartyNotices()] }

export default defineConfig([
  {
    ...shared,
    entry: { 'delegate-coder': 'src/preset.ts', plugin: 'src/index.ts' },
    format: 'esm',
    target: 'node22',
    removeNodeProtocol: false,
    splitting: false,
    outExtension: () => ({ js: '.mjs' }),
    banner: { js: `${BANNER} ${manifest.version}` },
    esbuildOptions(options) {
      options.conditions = ['@agent-sync/source']
      // jsonc-parser's `main` is a UMD build, which cannot be bundled.
      options.mainFields = ['module', 'main']
    },
    onSuccess: () => cp('preset', outDir, { recursive: true }),
  },
  { ...dshClient(manifest.name), ...shared },
])
