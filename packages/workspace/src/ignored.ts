import { join, posix } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { plainText } from './files.ts'
import { findCheckout } from './git/checkout.ts'
import { recordsOf, runGit } from './git/run.ts'
import { CACHES, DEPENDENCIES, relativePath } from './paths.ts'
import type { Task } from './task.ts'

/** What a folder without git ignores: what its `.gitignore` files name, dependencies and caches. */
export function ignoreRules(root: string): (path: string, isFolder?: boolean) => boolean {
  const rules = new Map<string, Ignore | undefined>()

  function rulesIn(folder: string): Ignore | undefined {
    if (!rules.has(folder)) {
      const text = plainText(join(root, folder, '.gitignore'))
      rules.set(folder, text ? ignore({ allowRelativePaths: true }).add(text) : undefined)
    }
    return rules.get(folder)
  }

  return (path, isFolder) => {
    if (DEPENDENCIES.test(path) || CACHES.test(path)) return true
    // The nearest file with a rule for the path decides.
    for (let folder = path; folder !== '.';) {
      folder = posix.dirname(folder)
      const verdict = rulesIn(folder)?.test(
        (folder === '.' ? path : path.slice(folder.length + 1)) + (isFolder ? '/' : ''),
      )
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored
    }
    return false
  }
}

/** Asks the checkout that holds each path. Where git runs out of time, all count as ignored, and so are not copied. */
export function* ignoredAmong(root: string, paths: string[], deadline: number): Task<Set<string>> {
  const checkouts = new Map<string, string | undefined>()
  const byCheckout = Map.groupBy(paths, (path) => {
    const folder = posix.dirname(path)
    if (!checkouts.has(folder)) checkouts.set(folder, findCheckout(join(root, folder))?.root)
    return checkouts.get(folder)
  })
  const isIgnored = ignoreRules(root)
  const ignored = new Set<string>()
  for (const [top, group] of byCheckout) {
    // A leading `./` keeps a name that starts with a colon from being read as a pattern.
    const spell = (path: string) => `./${top === root ? path : relativePath(top!, join(root, path))}`
    const input = top && group.map((path) => `${spell(path)}\0`).join('')
    const exit = top ? yield* runGit({ root: top, deadline }, ['check-ignore', '-z', '--stdin'], input) : undefined
    const listed = exit?.status === 0 || exit?.status === 1 ? new Set(recordsOf(exit.stdout)) : undefined
    for (const path of group) {
      if (listed ? listed.has(spell(path)) : exit?.stopped || isIgnored(path)) ignored.add(path)
      yield
    }
  }
  return ignored
}
