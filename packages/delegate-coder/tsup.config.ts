import { cp } from 'node:fs/promises'
import { defineConfig } from 'tsup'
import { dshClient } from '../../scripts/dsh-client.ts'
import { thirdPartyNotices } from '../../scripts/notices.ts'
import manifest from './package.json' with { type: 'json' }
import { BANNER } from './src/install.ts'

const node = { format: 'esm', target: 'node22', removeNodeProtocol: false, splitting: false } as const
const notices = thirdPartyNotices()

export default defineConfig([
  { ...node, entry: ['src/index.ts'], esbuildPlugins: [notices] },
  {
    ...node,
    entry: { 'delegate-coder': 'src/preset.ts' },
    outDir: 'dist/preset',
    outExtension: () => ({ js: '.mjs' }),
    banner: { js: `${BANNER} ${manifest.version}` },
    esbuildPlugins: [thirdPartyNotices()],
    onSuccess: () => cp('preset', 'dist/preset', { recursive: true }),
  },
  { ...dshClient(manifest.name), esbuildPlugins: [notices] },
])
