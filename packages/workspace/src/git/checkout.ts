// Where a checkout is and where it stands: read from git's files where they plainly say, and else asked of git.
import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { namesIn, plainText } from '../files.ts'
import { isBroad, realPath } from '../paths.ts'
import { runSync, type Task } from '../task.ts'
import type { Head } from '../types.ts'
import { askGit } from './run.ts'

export interface Checkout {
  root: string
  /** The main worktree, which names the project. For a bare repository, its folder, or the one that hides it. */
  repository: string
  gitDir: string
  /** What all worktrees of the repository share. */
  commonDir: string
}

const QUESTION_MS = 2000
const MAX_STASHES = 10

/** The checkout that holds a path. A repository of dotfiles does not make everything under the home folder one. */
export function findCheckout(path: string, { home }: { home?: string } = {}): Checkout | undefined {
  for (let folder = realPath(resolve(path)); dirname(folder) !== folder; folder = dirname(folder)) {
    const checkout = checkoutAt(folder)
    if (checkout) return isBroad(folder, home) ? undefined : checkout
  }
  return undefined
}

export function checkoutAt(root: string): Checkout | undefined {
  const dotGit = join(root, '.git')
  const stats = attempt(() => statSync(dotGit, { throwIfNoEntry: false }))
  if (!stats) return undefined
  if (stats.isDirectory()) return { root, repository: root, gitDir: dotGit, commonDir: dotGit }

  const target = /^gitdir: *(.+)/.exec(readText(dotGit))?.[1]
  if (target === undefined) return undefined
  // A linked worktree's `.git` file leads to a folder that names the shared one. A submodule's does not.
  const gitDir = resolve(root, target)
  const shared = readText(join(gitDir, 'commondir'))
  if (!shared) return { root, repository: root, gitDir, commonDir: gitDir }
  const commonDir = realPath(resolve(gitDir, shared))
  return { root, repository: mainWorktree(root, commonDir), gitDir, commonDir }
}

/** Undefined when HEAD is detached. */
export function branchOf({ root, gitDir }: Checkout): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)/.exec(readText(join(gitDir, 'HEAD')))?.[1]
  // A reftable repository keeps this name in HEAD, so that older tools fail.
  return branch === '.invalid' ? ask(root, ['branch', '--show-current']) : branch
}

/** Undefined before the first commit. */
export function commitOf({ root }: Checkout): string | undefined {
  return ask(root, ['rev-parse', '--quiet', '--verify', 'HEAD'])
}

/** The worktrees that `git worktree add` has made for the repository. */
export function linkedWorktrees({ commonDir }: Pick<Checkout, 'commonDir'>): string[] {
  const registry = join(commonDir, 'worktrees')
  return namesIn(registry).flatMap((name) => {
    const dotGit = readText(join(registry, name, 'gitdir'))
    return dotGit ? realPath(dirname(resolve(registry, name, dotGit))) : []
  })
}

/** The submodules that are checked out. */
export function submodulesOf({ root }: Checkout): Checkout[] {
  const paths = [...readText(join(root, '.gitmodules')).matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)]
  const folders = new Set(paths.map(([, path]) => realPath(resolve(root, path!))))
  return [...folders].flatMap((folder) => (folder.startsWith(join(root, '/')) && checkoutAt(folder)) || [])
}

export function* stashesOf({ root, commonDir }: Checkout, deadline: number): Task<string[]> {
  if (existsSync(join(commonDir, 'reftable'))) {
    const log = ['log', '-g', '-z', '--no-show-signature', '--format=%H', `-${MAX_STASHES}`, 'refs/stash', '--']
    return (yield* askGit({ root, deadline }, log)) ?? []
  }
  const lines = readText(join(commonDir, 'logs/refs/stash')).split('\n').slice(-MAX_STASHES)
  return lines.flatMap((line) => line.split(' ')[1] ?? []).reverse()
}

export function unfinishedIn({ gitDir }: Checkout): Head['unfinished'] {
  const has = (name: string) => existsSync(join(gitDir, name))
  if (has('rebase-merge') || has('rebase-apply')) return 'rebase'
  return has('MERGE_HEAD') || has('SQUASH_MSG') ? 'merge' : undefined
}

function mainWorktree(root: string, commonDir: string): string {
  if (basename(commonDir).startsWith('.')) return dirname(commonDir)
  // A submodule's repository lies inside its parent's, and names its worktree in its settings.
  const settings = join(commonDir, 'config')
  const named = /^\s*worktree\s*=/m.test(readText(settings)) && ask(root, ['config', '-f', settings, 'core.worktree'])
  return named ? realPath(resolve(commonDir, named)) : commonDir
}

function ask(root: string, args: string[]): string | undefined {
  return runSync(askGit({ root, deadline: Date.now() + QUESTION_MS }, args))?.[0]?.trim() || undefined
}

function readText(file: string): string {
  return plainText(file).trim()
}
