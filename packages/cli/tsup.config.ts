import { realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { defineConfig, type Options } from 'tsup'

/** The modules that CommonJS imports late, by the name of the file that each becomes. */
const LATE = {
  'hook.cjs': 'src/hook/main.ts',
  'mcp.mjs': 'src/mcp/main.ts',
  'program.mjs': 'src/program.ts',
  'settings-schema.mjs': '../core/src/settings/schema.ts',
}

const shared: Options = {
  target: 'node22',
  removeNodeProtocol: false,
  outExtension: ({ format }) => ({ js: format === 'cjs' ? '.cjs' : '.mjs' }),
  esbuildOptions(options) {
    options.conditions = ['@agent-sync/source']
    // jsonc-parser's `main` is a UMD build, which cannot be bundled.
    options.mainFields = ['module', 'main']
    // Node starts its loader of ES modules at the first `import()`, which costs more than `require`.
    if (options.format === 'cjs') options.supported = { 'dynamic-import': false }
  },
}

function entriesOf(extension: string): Record<string, string> {
  const files = Object.entries(LATE).filter(([file]) => file.endsWith(extension))
  return Object.fromEntries(files.map(([file, source]) => [file.slice(0, -extension.length), source]))
}

// Everything is inlined. What a command imports late stays in a file of its own, and costs the others nothing.
export default defineConfig([
  {
    ...shared,
    entry: { 'agent-sync': 'src/main.ts', ...entriesOf('.cjs') },
    format: 'cjs',
    minifySyntax: true,
    minifyWhitespace: true,
    esbuildPlugins: [
      {
        name: 'late-imports',
        setup(build) {
          build.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
            const [file] =
              Object.entries(LATE).find(([, source]) => realpathSync(source) === resolve(resolveDir, path)) ?? []
            return kind === 'dynamic-import' && file ? { path: `./${file}`, external: true } : undefined
          })
        },
      },
    ],
  },
  {
    ...shared,
    entry: entriesOf('.mjs'),
    format: 'esm',
    clean: ['!**/*.cjs'],
    shims: true,
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url)" },
  },
])
