import { fileURLToPath } from 'node:url'
import { defineConfig, type Options } from 'tsup'

/** What the CommonJS files get in place of the modules that they import late. */
const LATE = {
  './hook/main.ts': { path: fileURLToPath(import.meta.resolve('./src/hook/bundled.ts')) },
  './mcp/main.ts': { path: './mcp.mjs', external: true },
  './program.ts': { path: './program.mjs', external: true },
  './schema.ts': { path: './settings-schema.mjs', external: true },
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

// Everything is inlined. What a command imports late stays in a file of its own, and costs the others nothing.
export default defineConfig([
  {
    ...shared,
    entry: { 'agent-sync': 'src/main.ts', hook: 'src/hook/main.ts' },
    format: 'cjs',
    minify: true,
    esbuildPlugins: [
      {
        name: 'late-imports',
        setup(build) {
          build.onResolve({ filter: /\.ts$/ }, ({ kind, path }) =>
            kind === 'dynamic-import' ? LATE[path as keyof typeof LATE] : undefined,
          )
        },
      },
    ],
  },
  {
    ...shared,
    entry: { mcp: 'src/mcp/main.ts', program: 'src/program.ts', 'settings-schema': '../core/src/settings/schema.ts' },
    format: 'esm',
    clean: ['!**/*.cjs'],
    shims: true,
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url)" },
  },
])
