import { basename, resolve } from 'node:path'
import { defineConfig, type Options } from 'tsup'
import { thirdPartyNotices } from '../../scripts/notices.ts'
import { SCRIPT_FILE, SCRIPT_OPTIONS, SOURCE_CONDITIONS } from './src/ui/script.ts'

type Plugin = NonNullable<Options['esbuildPlugins']>[number]

/** What must start quickly. CommonJS spares these Node's loader of ES modules, and lets `loadBundle` cache their code. */
const QUICK = { hook: 'src/hook/main.ts', program: 'src/program.ts' }

/** What is imported late. Each is an ES module in a file of its own, and costs the other commands nothing. */
const LATE = {
  connect: 'src/connect/connect.ts',
  demo: 'src/demo/demo.ts',
  doctor: 'src/doctor/doctor.ts',
  'doctor-view': 'src/doctor/view.ts',
  mcp: 'src/mcp/main.ts',
  ui: 'src/ui/main.ts',
}

const nameIn = (entries: Record<string, string>, path: string) =>
  Object.keys(entries).find((name) => resolve(entries[name]!) === path)

/** Turns an `import()` of one of those entries into a load of its file. */
const importBuiltFiles: Plugin = {
  name: 'import-built-files',
  setup(build) {
    build.onResolve({ filter: /\.ts$/ }, ({ kind, path, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined
      const [quick, late] = [QUICK, LATE].map((entries) => nameIn(entries, resolve(resolveDir, path)))
      if (quick) return { path: quick, namespace: 'quick' }
      return late ? { path: `./${late}.mjs`, external: true } : undefined
    })
    build.onLoad({ filter: /./, namespace: 'quick' }, ({ path }) => ({
      contents: `module.exports = require('./load-bundle.ts').loadBundle('${path}')`,
      resolveDir: resolve('src'),
    }))
  },
}

/** Libraries with a default export that take a while to start, and that most runs never call. */
const SELDOM_USED = /^(?:fast-string-truncated-width|ignore|picomatch|stubborn-fs)$/

const startLibrariesLate: Plugin = {
  name: 'start-libraries-late',
  setup(build) {
    build.onResolve({ filter: SELDOM_USED }, ({ kind, path, resolveDir }) =>
      kind === 'import-statement' ? { path, namespace: 'late', pluginData: resolveDir } : undefined,
    )
    build.onLoad({ filter: /./, namespace: 'late' }, ({ path, pluginData }) => ({
      contents: `const load = (library = require('${path}')) => library.default ?? library
        export default new Proxy(() => {}, { get: (_, name) => load()[name], apply: (_, self, args) => load()(...args) })`,
      resolveDir: pluginData as string,
    }))
    // jsonc-parser fills these tables as it starts, and only its formatter reads them.
    build.onResolve({ filter: /^\.\/string-intern/ }, ({ resolveDir }) => ({
      path: resolve(resolveDir, 'string-intern.js'),
      sideEffects: false,
    }))
  },
}

/** Spares `loadBundle` the decoding and a copy. esbuild has escaped all but regular expressions, where it means the same. */
const asAsciiFunction: NonNullable<Options['plugins']>[number] = {
  name: 'as-ascii-function',
  renderChunk(code, { path }) {
    if (!(basename(path, '.cjs') in QUICK)) return undefined
    const ascii = code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    return { code: `(function (module, require) {${ascii}\n})` }
  },
}

const notices = thirdPartyNotices()

const shared: Options = {
  target: 'node22',
  removeNodeProtocol: false,
  outExtension: ({ format }) => ({ js: format === 'cjs' ? '.cjs' : '.mjs' }),
  esbuildOptions(options) {
    options.conditions = SOURCE_CONDITIONS
    // jsonc-parser's `main` is a UMD build, which cannot be bundled.
    options.mainFields = ['module', 'main']
    // Node starts its loader of ES modules at the first `import()`, which costs more than `require`.
    if (options.format === 'cjs') options.supported = { 'dynamic-import': false, 'template-literal': false }
  },
}

export default defineConfig([
  {
    ...shared,
    entry: { 'agent-sync': 'src/main.ts', ...QUICK },
    format: 'cjs',
    minify: true,
    plugins: [asAsciiFunction],
    esbuildPlugins: [importBuiltFiles, startLibrariesLate, notices],
  },
  {
    ...shared,
    entry: LATE,
    format: 'esm',
    clean: ['!**/*.cjs', `!**/${SCRIPT_FILE}`],
    external: ['esbuild'],
    shims: true,
    esbuildPlugins: [notices],
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url)" },
  },
  {
    entry: { [basename(SCRIPT_FILE, '.js')]: 'src/ui/client/index.tsx' },
    outExtension: () => ({ js: '.js' }),
    ...SCRIPT_OPTIONS,
    esbuildOptions(options) {
      options.conditions = SOURCE_CONDITIONS
    },
    esbuildPlugins: [notices],
  },
])
