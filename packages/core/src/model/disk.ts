import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import type { Project } from '@agent-sync/bus'
import { isWithin, pathKey, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'

export interface Worktree {
  root: string
  /** The main worktree, which names the project. */
  repository: string
  gitDir: string
}

const MAX_REMEMBERED = 20_000
/** Keys of a root, a drive (also as WSL and macOS mount it), a network share, a shared temporary folder, and homes. */
const BROAD = [
  /^(?:\/|[a-z]:|\/mnt\/[a-z]|\/Volumes\/[^/]+|\/\/[^/]+\/[^/]+|(?:\/private)?\/tmp)$/,
  /^(?:[a-z]:\/users|\/home|(?:\/mnt\/[a-z])?\/Users)(?:\/[^/]+)?$/,
]

export type DiskView = ReturnType<typeof createDiskView>

/** What the folders on this machine mean. It remembers its answers until `forget`. */
export function createDiskView(home: string) {
  const temporary = tmpdir()
  const realPaths = new Map<string, string>()
  const worktrees = new Map<string, Worktree | undefined>()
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

  /** A home folder, a root or the temporary folder: it holds many projects, and is none. */
  function isBroad(key: string): boolean {
    if (BROAD.some((pattern) => pattern.test(key))) return true
    return isWithin(key, pathKey(realPath(home))) || key === pathKey(realPath(temporary))
  }

  function worktreeAt(folder: string): Worktree | undefined {
    if (!isLocal(folder)) return undefined
    return remember(worktrees, folder, () => {
      // A repository of dotfiles does not make everything under the home folder one project.
      if (dirname(folder) === folder || pathKey(folder) === pathKey(realPath(home))) return undefined
      return attempt(() => readWorktree(folder, realPath)) ?? worktreeAt(dirname(folder))
    })
  }

  const worktree = (folder: string) => worktreeAt(realPath(folder))

  return {
    home,
    realPath,
    isBroad,
    worktree,
    worktreeOf: (folder: string) => worktree(folder)?.root,

    /** The worktrees that `git worktree add` has made for a repository. */
    linkedWorktrees(repository: string): string[] {
      const registry = join(repository, '.git', 'worktrees')
      const names = (isLocal(repository) && attempt(() => readdirSync(registry))) || []
      return names.flatMap((name) => {
        const dotGit = attempt(() => readPathIn(join(registry, name), 'gitdir'))
        return dotGit === undefined ? [] : realPath(dirname(dotGit))
      })
    },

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

export function branchOf({ gitDir }: Worktree): string | undefined {
  return /^ref: refs\/heads\/(.+)/.exec(attempt(() => readFileSync(join(gitDir, 'HEAD'), 'utf8')) ?? '')?.[1]
}

/** False for a path from another system, such as that of a Windows session read on Linux. */
export function isLocal(path: string): boolean {
  return process.platform === 'win32' ? isWindowsPath(path) : path.startsWith('/')
}

function readWorktree(root: string, realPath: (path: string) => string): Worktree | undefined {
  const dotGit = join(root, '.git')
  const stats = statSync(dotGit, { throwIfNoEntry: false })
  if (!stats) return undefined
  if (stats.isDirectory()) return { root, repository: root, gitDir: dotGit }

  // A linked worktree's `.git` file leads to a folder that names the shared one. A submodule's does not.
  const gitDir = resolve(root, readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim())
  const shared = attempt(() => realPath(readPathIn(gitDir, 'commondir')))
  if (shared === undefined) return { root, repository: root, gitDir }
  // A bare repository has no main worktree.
  return { root, repository: basename(shared) === '.git' ? dirname(shared) : shared, gitDir }
}

/** Git keeps some paths in files of one line, relative to the file's folder. */
function readPathIn(folder: string, file: string): string {
  return resolve(folder, readFileSync(join(folder, file), 'utf8').trim())
}

function remember<Value>(answers: Map<string, Value>, key: string, find: () => Value): Value {
  if (answers.has(key)) return answers.get(key) as Value
  if (answers.size >= MAX_REMEMBERED) answers.clear()
  const value = find()
  answers.set(key, value)
  return value
}

/** A path from a transcript can be anything. One that cannot be looked at is taken as spelled. */
export function attempt<Value>(look: () => Value): Value | undefined {
  try {
    return look()
  } catch {
    return undefined
  }
}
