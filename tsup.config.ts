import { defineConfig } from 'tsup'

// The build of every library. Apps have their own, which inlines their siblings.
export default defineConfig({
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'node22',
  dts: true,
  clean: true,
  removeNodeProtocol: false,
})
