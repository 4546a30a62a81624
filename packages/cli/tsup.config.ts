import { defineConfig } from 'tsup'

// Everything is inlined. What a command imports late stays in a chunk of its own, and costs the others nothing.
export default defineConfig({
  entry: { 'agent-sync': 'src/main.ts' },
  format: 'esm',
  target: 'node22',
  clean: true,
  shims: true,
  removeNodeProtocol: false,
  banner: { js: "const require = process.getBuiltinModule?.('node:module').createRequire(import.meta.url)" },
  esbuildOptions(options) {
    options.conditions = ['@agent-sync/source']
  },
})
