export interface Watcher {
  /** Replaces the watched files and folders. A folder is watched for new entries only. */
  watchOnly(paths: readonly string[]): void
  close(): Promise<void>
}

/** Each costs a handle. Beyond this, the caller's size check finds the change a little later. */
const MAX_WATCHED = 300
/** As in `C:\Users\ADMINI~1`. At an event under such a name, some versions of libuv abort the whole process. */
const SHORT_NAME = /~\d/

/** Calls `onChange` soon after one of the paths changes. Events can be lost, so watching only brings a size check forward. */
export async function createWatcher(onChange: () => void, onError: (error: unknown) => void): Promise<Watcher> {
  const { watch } = await import('chokidar')
  const wanted = new Set<string>()
  let watcher = start()
  let closing: Promise<unknown> = Promise.resolve()

  function start() {
    const ignored = (path: string) => !wanted.has(withSlashes(path))
    // `raw` comes at once, and for ignored entries of a watched folder too. `change` is throttled.
    return watch([], { depth: 0, ignoreInitial: true, atomic: false, ignored }).on('raw', onChange).on('error', onError)
  }

  return {
    watchOnly(paths) {
      const watchable = paths.filter((path) => !SHORT_NAME.test(path))
      const next = new Set(watchable.slice(0, MAX_WATCHED).map(withSlashes))
      // After `unwatch` of a folder, chokidar would ignore all under it for good.
      if ([...wanted].some((path) => !next.has(path))) {
        closing = Promise.all([closing, watcher.close().catch(onError)])
        wanted.clear()
        watcher = start()
      }
      for (const path of next) {
        if (wanted.has(path)) continue
        wanted.add(path)
        watcher.add(path)
      }
    },
    async close() {
      await Promise.all([closing, watcher.close()])
    },
  }
}

function withSlashes(path: string): string {
  return path.replaceAll('\\', '/')
}
