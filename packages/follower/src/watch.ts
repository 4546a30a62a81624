export interface Watcher {
  /** Replaces the watched files and folders. A folder is watched for new entries only. */
  watchOnly(paths: readonly string[]): void
  close(): Promise<void>
}

/** Each costs a handle. Beyond this, the caller's size check finds the change a little later. */
const MAX_WATCHED = 300

/** Calls `onChange` soon after one of the paths changes. Events can be lost, so watching only hurries a size check. */
export async function createWatcher(onChange: () => void, onError: (error: unknown) => void): Promise<Watcher> {
  const { watch } = await import('chokidar')
  let wanted = new Set<string>()
  const watcher = watch([], {
    depth: 0,
    ignoreInitial: true,
    atomic: false,
    ignored: (path) => !wanted.has(path.replaceAll('\\', '/')),
  })
  // `raw` comes at once, and for ignored entries of a watched folder too. `change` is throttled.
  watcher.on('raw', onChange).on('error', onError)
  return {
    watchOnly(paths) {
      const before = wanted
      wanted = new Set(paths.slice(0, MAX_WATCHED).map((path) => path.replaceAll('\\', '/')))
      for (const path of before) if (!wanted.has(path)) watcher.unwatch(path)
      for (const path of wanted) if (!before.has(path)) watcher.add(path)
    },
    close: () => watcher.close(),
  }
}
