// How the built command loads its CommonJS bundles. Node's compile cache is taken before a module runs, so it lacks
// every function that V8 compiles on first use. This one is taken afterwards, and lies in the data folder, since
// whoever can write it can run code as the user.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { dataFolder } from '@agent-sync/core'
import { DATABASE_FILE } from '@agent-sync/core/internal'

/** Not every run calls the same functions, so the first few all add to the cache. Its last byte counts them. */
const WARMING_RUNS = 6
/** Libraries import these at once, and most commands never use them. Together they take a tenth of a command's time. */
const SLOW_BUILTINS = /^node:(?:child_process|stream|fs\/promises|timers\/promises)/
const CACHE_NAME = /^[a-z]+-v\d[\w.-]*-\d+-[\d.]+$/
const OTHERS_MAY_WRITE = 0o022
const ERROR_EXIT_CODE = 2
const KEPT_MS = 30 * 86_400_000

/** The exports of `<name>.cjs`, which is one function expression in ASCII. Each command has a cache of its own. */
export function loadBundle(name: string): unknown {
  const bundle = join(__dirname, `${name}.cjs`)
  const folder = join(dataFolder({ home: homedir(), env: process.env }), 'code-cache')
  const cachePath = join(folder, cacheNameOf(bundle))
  const cache = readCache(cachePath)

  const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData: cache?.subarray(0, -1) })
  const runs = script.cachedDataRejected ? 0 : (cache?.at(-1) ?? 0)
  if (runs < WARMING_RUNS) process.once('exit', () => saveCache(cachePath, script, runs + 1))

  const loaded = { exports: {} }
  const run = script.runInThisContext() as (module: object, load: typeof requireLazily) => void
  run(loaded, requireLazily)
  return loaded.exports
}

function requireLazily(id: string): unknown {
  const load = () => (process.getBuiltinModule(id) ?? require(id)) as object
  return SLOW_BUILTINS.test(id)
    ? new Proxy({}, { get: (_, name) => (name === '__esModule' ? undefined : Reflect.get(load(), name)) })
    : load()
}

/** V8 checks only a source's length against its cache, so the cache's name must identify the build. */
function cacheNameOf(bundle: string): string {
  const { size, ctimeMs } = statSync(bundle)
  const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'status'
  return [command, process.version, size, ctimeMs].join('-')
}

/** Throws if it does not exist. Windows has no such bits, and keeps a user's profile private by itself. */
function isPrivate(folder: string): boolean {
  const { uid, mode } = statSync(folder)
  return !process.getuid || (uid === process.getuid() && (mode & OTHERS_MAY_WRITE) === 0)
}

function readCache(path: string): Buffer | undefined {
  try {
    const folder = dirname(path)
    return isPrivate(dirname(folder)) && isPrivate(folder) ? readFileSync(path) : undefined
  } catch {
    return undefined
  }
}

function saveCache(path: string, script: Script, runs: number): void {
  const folder = dirname(path)
  const staged = `${path}.${process.pid}`
  try {
    // No cache is left by a mistyped command, or in a folder that has no store.
    const data = dirname(folder)
    if (process.exitCode === ERROR_EXIT_CODE || !existsSync(join(data, DATABASE_FILE)) || !isPrivate(data)) return
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    if (runs === 1) removeOldCaches(folder)
    writeFileSync(staged, Buffer.concat([script.createCachedData(), Buffer.of(runs)]), { mode: 0o600, flush: true })
    renameSync(staged, path)
  } catch {
    // Without a cache the command is only slower.
  }
}

function removeOldCaches(folder: string): void {
  for (const name of readdirSync(folder).filter((name) => CACHE_NAME.test(name))) {
    if (statSync(join(folder, name)).mtimeMs < Date.now() - KEPT_MS) unlinkSync(join(folder, name))
  }
}
