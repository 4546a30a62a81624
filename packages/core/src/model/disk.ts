import { existsSync, realpathSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import type { Project } from '@agent-sync/bus'
import { isWithin, pathKey, resolvePath } from '@agent-sync/contract'
import { attempt, isWindowsPath } from '@agent-sync/contract/internal'
import { type Checkout, findCheckout } from '@agent-sync/workspace'

const MAX_REMEMBERED = 20_000
/** Keys of a root, a drive (also as WSL and macOS mount it), a network share and a shared temporary folder. */
const ROOT = /^(?:\/|[a-z]:|\/mnt\/[a-z]|\/Volumes\/[^/]+|\/\/[^/]+\/[^/]+|(?:\/private)?\/tmp)$/
/** Anybody's home folder, or the folder of all of them. */
const HOME = /^(?:[a-z]:\/users|\/home|(?:\/mnt\/[a-z])?\/Users)(?:\/[^/]+|$)/
/** The folders that a system makes in a home folder, which hold anything at all. */
const STANDARD = /^(?:\/onedrive[^/]*)?(?:\/(?:desktop|documents|downloads|桌面|文档|下载))?$/i

export type DiskView = ReturnType<typeof createDiskView>

/** What the folders on this machine mean. It remembers its answers until `forget`. */
export function createDiskView(home: string) {
  const temporary = tmpdir()
  const realPaths = new Map<string, string>()
  const worktrees = new Map<string, Checkout | undefined>()
  const projects = new Map<string, Project>()

  /** For a path that does not exist, that of its nearest existing folder with the rest appended. */
  function realPath(path: string): string {
    if (!isLocal(path)) return path
    return remember(realPaths, path, () => {
      const real = attempt(() => statSync(path, { throwIfNoEntry: false }) && realpathSync.native(path))
      if (real) return real
      const parent = dirname(path)
      return parent === path ? path : join(realPath(parent), basename(path))
    })
  }

  /** A home folder or one of its standard ones, a root or the temporary folder: it holds many projects, and is none. */
  function isBroad(key: string): boolean {
    const homeKey = pathKey(realPath(home))
    const aHome = isWithin(homeKey, key) ? homeKey : HOME.exec(key)?.[0]
    if (ROOT.test(key) || (aHome !== undefined && STANDARD.test(key.slice(aHome.length)))) return true
    return isWithin(key, homeKey) || key === pathKey(realPath(temporary))
  }

  function worktree(path: string): Checkout | undefined {
    if (!isLocal(path)) return undefined
    return remember(worktrees, path, () => {
      const real = realPath(path)
      if (existsSync(join(real, '.git'))) return findCheckout(real, { home })
      // Thousands of files lie in a few folders, whose answers are remembered.
      return dirname(real) === real ? undefined : worktree(dirname(real))
    })
  }

  return {
    home,
    realPath,
    isBroad,
    worktree,
    worktreeOf: (folder: string) => worktree(folder)?.root,

    projectOf: (folder: string): Project =>
      remember(projects, folder, () => {
        const repository = worktree(folder)?.repository
        const path = repository ?? realPath(resolvePath('', folder))
        return { key: pathKey(path), path, git: repository !== undefined }
      }),

    forget(): void {
      for (const answers of [realPaths, worktrees, projects]) answers.clear()
    },
  }
}

/** False for a path from another system, such as that of a Windows session read on Linux. */
export function isLocal(path: string): boolean {
  return process.platform === 'win32' ? isWindowsPath(path) : path.startsWith('/')
}

function remember<Value>(answers: Map<string, Value>, key: string, find: () => Value): Value {
  if (answers.has(key)) return answers.get(key) as Value
  if (answers.size >= MAX_REMEMBERED) answers.clear()
  const value = find()
  answers.set(key, value)
  return value
}
