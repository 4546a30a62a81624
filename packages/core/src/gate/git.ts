import { join } from 'node:path'
import { isWithin, pathKey } from '@agent-sync/contract'
import type { DiskView } from '../store/disk.ts'

const GIT_TIMEOUT_MS = 2000

/** Asks git once for each worktree. Where git gives no answer in time, nothing counts as committed. */
export function createCommitTest(disk: DiskView, deadline: number): (path: string) => boolean {
  const changes = new Map<string, string[]>()
  return (path) => {
    const root = disk.worktreeOf(path)
    if (root === undefined) return false
    if (!changes.has(root)) changes.set(root, uncommitted(root, deadline).map(pathKey))
    const key = pathKey(disk.realPath(path))
    return !changes.get(root)!.some((changed) => isWithin(changed, key) || isWithin(key, changed))
  }
}

function uncommitted(root: string, deadline: number): string[] {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  // With these options, git neither writes the index nor starts a monitor that the repository names.
  const args = [
    '--no-optional-locks',
    '-c',
    'core.fsmonitor=false',
    '-C',
    root,
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=normal',
  ]
  const timeout = Math.ceil(Math.max(1, Math.min(GIT_TIMEOUT_MS, deadline - Date.now())))
  const { status, stdout } = spawnSync('git', args, { encoding: 'utf8', timeout, windowsHide: true })
  if (status !== 0) return [root]
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((line) => join(root, line.slice(3)))
}
