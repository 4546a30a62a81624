// How the built command loads the hook's bundle. Node's compile cache is taken before a module runs, so it lacks
// every function that V8 compiles on first use. This one lies beside Node's, and is taken after the hook has run.
import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { getCompileCacheDir } from 'node:module'
import { Script } from 'node:vm'

type Hook = typeof import('./main.ts')

/** Each kind of event runs other functions, so the first runs all add to the cache. Its first byte counts them. */
const WARMING_RUNS = 16

export function runHook(participant: string): Promise<void> {
  const bundle = `${__dirname}/hook.cjs`
  const { size, ctimeMs } = statSync(bundle)
  const folder = getCompileCacheDir()
  // V8 tells one source from another by its length alone.
  const cachePath = folder && `${folder}/agent-sync-hook-${size}-${ctimeMs}`
  const cache = cachePath && statSync(cachePath, { throwIfNoEntry: false }) ? readFileSync(cachePath) : undefined

  const source = `(function (module, require) {${readFileSync(bundle, 'utf8')}\n})`
  const script = new Script(source, { filename: bundle, cachedData: cache?.subarray(1) })
  const runs = script.cachedDataRejected ? 0 : (cache?.[0] ?? 0)
  if (cachePath && runs < WARMING_RUNS) process.once('exit', () => save(cachePath, script, runs + 1))

  const hook = { exports: {} as Hook }
  ;(script.runInThisContext() as (module: object, load: NodeJS.Require) => void)(hook, require)
  return hook.exports.runHook(participant)
}

function save(path: string, script: Script, runs: number): void {
  const staged = `${path}.${process.pid}`
  try {
    writeFileSync(staged, Buffer.concat([Buffer.of(runs), script.createCachedData()]), { mode: 0o600, flush: true })
    renameSync(staged, path)
  } catch {
    // Without a cache the hook is only slower.
  }
}
