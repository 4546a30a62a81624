import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { isWithin, loosePathKey } from '@agent-sync/contract'
import type { Disk, GitState } from '@agent-sync/ledger'
import { attempt, type DiskView } from '../model/disk.ts'

const GIT_TIMEOUT_MS = 2000
const MAX_STATUS_BYTES = 16 * 1024 * 1024
const MAX_FILES_DATED = 2000

/** With these options, git neither writes the index nor starts a monitor that the repository names. */
const QUIET = ['--no-optional-locks', '-c', 'core.fsmonitor=false']
const STATUS = ['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--ignored=matching']
const STATES: Record<string, GitState> = { '??': 'untracked', '!!': 'ignored' }

interface StatusLine {
  path: string
  key: string
  state: GitState
}

/** The disk with what git knows of it. Git is asked once for each worktree, and only when a rule needs it. */
export function withGit(disk: DiskView, deadline = Infinity): Disk {
  const statuses = new Map<string, StatusLine[] | undefined>()

  function statusAt(path: string): StatusLine[] | undefined {
    const root = disk.worktreeOf(path)
    if (root === undefined) return undefined
    if (!statuses.has(root)) statuses.set(root, readStatus(root, deadline))
    return statuses.get(root)
  }

  function gitState(path: string): GitState | undefined {
    const status = statusAt(path)
    if (!status) return undefined
    // On macOS, git spells a name as its index does, and the disk may spell it otherwise.
    const key = loosePathKey(disk.realPath(path))
    // Git lists tracked files first, so a folder that holds several kinds counts as modified.
    return status.find((line) => isWithin(line.key, key) || isWithin(key, line.key))?.state ?? 'committed'
  }

  function savedSince(folder: string, sinceMs: number): string[] {
    return (statusAt(folder) ?? [])
      .filter(({ state }) => state !== 'ignored')
      .slice(0, MAX_FILES_DATED)
      .map(({ path }) => path)
      .filter((path) => (attempt(() => statSync(path).mtimeMs) ?? 0) > sinceMs)
  }

  return { ...disk, gitState, savedSince }
}

/** Undefined when git gives no answer in time. */
function readStatus(root: string, deadline: number): StatusLine[] | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  const { status, stdout } = spawnSync('git', [...QUIET, '-C', root, ...STATUS], {
    // Windows looks for a program in the current folder first, where a cloned project may have put a `git.exe`.
    cwd: dirname(process.execPath),
    encoding: 'utf8',
    timeout: Math.ceil(Math.max(1, Math.min(GIT_TIMEOUT_MS, deadline - Date.now()))),
    maxBuffer: MAX_STATUS_BYTES,
    windowsHide: true,
  })
  if (status !== 0) return undefined
  return stdout
    .split('\0')
    .filter(Boolean)
    .map((line) => {
      const path = join(root, line.slice(3))
      return { path, key: loosePathKey(path), state: STATES[line.slice(0, 2)] ?? 'modified' }
    })
}
