import { cp } from 'node:fs/promises'
import { defineConfig } from 'tsup'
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
  {
    // DSH loads a client module as a classic script that hands its factory to the page's loader.
    entry: { client: 'src/client/index.tsx' },
    format: 'cjs',
    platform: 'browser',
    target: 'es2022',
    esbuildPlugins: [notices],
    external: ['react', 'react/jsx-runtime'],
    banner: {
      js: `window.__ModuleLoader__.load({ id: '${manifest.name}', factory(require) { const module = { exports: {} };`,
    },
    footer: { js: 'return module.exports } })' },
  },
])
