// What a guard needs to know of a checkout before a git command runs in it.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { namesIn } from '../files.ts'
import { runSync } from '../task.ts'
import { type Checkout, checkoutAt, linkedWorktrees } from './checkout.ts'
import { askGit } from './run.ts'

/** No path starts with a slash, so this tells a commit's time from its files. */
const TIME_MARK = '/'

/** When each file was last committed, of those committed since then, by absolute path. Undefined with no answer in time. */
export function commitTimes(
  { root }: Checkout,
  { sinceMs, deadline }: { sinceMs: number; deadline: number },
): Map<string, number> | undefined {
  const since = `--max-age=${Math.floor(sinceMs / 1000)}`
  const log = ['log', '-z', '--name-only', '--no-renames', '--no-show-signature', `--format=${TIME_MARK}%ct`, since]
  const records = runSync(askGit({ root, deadline }, log))
  if (!records) return undefined
  const times = new Map<string, number>()
  let atMs = 0
  for (const record of records) {
    if (record.startsWith(TIME_MARK)) atMs = Number(record.slice(1)) * 1000
    else {
      const path = join(root, record.replace(/^\n/, ''))
      times.set(path, Math.max(atMs, times.get(path) ?? 0))
    }
  }
  return times
}

/** Whether a reset or a checkout here also applies to the submodules. */
export function recursesSubmodules({ root }: Checkout, { deadline }: { deadline: number }): boolean {
  if (!existsSync(join(root, '.gitmodules'))) return false
  return runSync(askGit({ root, deadline }, ['config', '-z', '--type=bool', 'submodule.recurse']))?.[0] === 'true'
}

/** The linked worktrees of a checkout's `repository`, which may be bare, or a folder that hides a bare one. */
export function worktreesOf(repository: string): string[] {
  const checkout = checkoutAt(repository)
  if (checkout) return linkedWorktrees(checkout)
  const hidden = namesIn(repository).filter((name) => name.startsWith('.'))
  return ['', ...hidden].flatMap((name) => linkedWorktrees({ commonDir: join(repository, name) }))
}
