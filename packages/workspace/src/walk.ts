// Every file under a folder, ignored ones and the targets of symlinks included.
import { readdirSync, realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { CACHES, childPath, DEPENDENCIES, leavesRoot, relativePath, UNDO_SUFFIX } from './paths.ts'
import type { Task } from './task.ts'
import type { Look } from './types.ts'
import { stateAt } from './versions.ts'

const OWN_FILES_MS = 5000
const DEPENDENCIES_MS = 1000
/** Even `git status` writes in .git. Hooks, settings, HEAD, local branches and the list of reftables are watched. */
const GIT_INTERNALS =
  /(^|\/)\.git\/((?!(hooks|config|HEAD|refs|reftable)(\/|$))|refs\/(?!(heads|tags|stash)(\/|$))|reftable\/(?!tables\.list$))/

/** Adds to the look. Dependencies and linked places are read last, so that they cannot use up the project's budget. */
export function* walk(look: Look, skipped: ReadonlySet<string>, maxFiles: number): Task<void> {
  const { root } = look
  // A set visits what is added while it is iterated, once: a queue that symlink loops cannot fill.
  const own = new Set(['.'])
  const last = new Set<string>()

  function* listFolder(folder: string): Task<void> {
    const names = attempt(() => readdirSync(resolve(root, folder)))
    if (!names) look.unread.push(folder)
    for (const name of names ?? []) {
      const path = childPath(folder, name)
      if (skipped.has(path) || name.endsWith(UNDO_SUFFIX) || CACHES.test(path) || GIT_INTERNALS.test(path)) continue
      const queue = last.has(folder) || DEPENDENCIES.test(name) ? last : own
      queue.add(path)
      yield
    }
  }

  /** A target inside the root is read under its own name anyway, and a link that dangles or loops has none. */
  function followLink(link: string): void {
    const path = attempt(() => relativePath(root, realpathSync.native(resolve(root, link))))
    if (path === undefined || !leavesRoot(path) || skipped.has(path)) return
    look.linked.push(path)
    const holdsRoot = path.endsWith('..')
    if (holdsRoot) look.unread.push(path)
    else last.add(path)
  }

  for (const [queue, budgetMs] of [
    [own, OWN_FILES_MS],
    [last, DEPENDENCIES_MS],
  ] as const) {
    const deadline = Date.now() + budgetMs
    for (const path of queue) {
      const state = look.files.length >= maxFiles || Date.now() > deadline ? 'unread' : stateAt({ root, path })
      if (state === 'folder') yield* listFolder(path)
      else if (state === 'unread') look.unread.push(path)
      else if (state !== 'missing') {
        look.files.push(state)
        if (state.notKept === 'link') followLink(path)
      }
      yield
    }
  }
}
