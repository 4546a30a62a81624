import type { Options } from 'tsup'

/** The build of a package's client module. DSH loads it as a classic script that hands its factory to the page's loader. */
export function dshClient(packageName: string): Options {
  return {
    entry: { client: 'src/client/index.tsx' },
    format: 'cjs',
    platform: 'browser',
    target: 'es2022',
    external: ['react', 'react/jsx-runtime'],
    esbuildOptions(options) {
      options.conditions = ['@agent-sync/source']
    },
    banner: {
      js: `window.__ModuleLoader__.load({ id: '${packageName}', factory(require) { const module = { exports: {} };`,
    },
    footer: { js: 'return module.exports } })' },
  }
}
