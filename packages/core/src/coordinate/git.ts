import { existsSync, readFileSync, statSync } from 'node:fs'
import { loosePathKey } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import type { Disk, GitState } from '@agent-sync/ledger'
import {
  type Checkout,
  commitTimes,
  recursesSubmodules,
  toReadable,
  type Uncommitted,
  uncommitted,
} from '@agent-sync/workspace'
import { type DiskView, isLocal } from '../model/disk.ts'
import { withFolders } from '../model/marks.ts'

const GIT_TIMEOUT_MS = 2000
const MAX_FILES_DATED = 2000
const MAX_TEXT_BYTES = 1024 * 1024

/** All that the rules may ask of the disk. */
export interface GitDisk extends Required<Omit<Disk, 'committedAt'>> {
  /** Gives the rules' `committedAt` for writes since then. */
  commitsSince(sinceMs: number): (path: string) => number | undefined
}

/** What is not committed in a checkout, by path key. Git lists tracked files first. */
interface Status {
  listed: Map<string, Uncommitted>
  inside: Map<string, Uncommitted[]>
}

/** The disk with what git knows of it. Git is asked each question once, and only when a rule needs the answer. */
export function withGit(disk: DiskView, until = Infinity): GitDisk {
  const limit = () => ({ deadline: Math.min(until, Date.now() + GIT_TIMEOUT_MS) })
  // On macOS, git spells a name as its index does, and the disk may spell it otherwise.
  const keyOf = (path: string) => loosePathKey(disk.realPath(path))
  const statusAt = oncePerCheckout(disk, (checkout) => indexed(uncommitted(checkout, limit())))
  const recursesAt = oncePerCheckout(disk, (checkout) => recursesSubmodules(checkout, limit()))
  const commitReaders = new Map<number, (path: string) => Map<string, number> | undefined>()

  function uncommittedIn(path: string): Uncommitted[] | undefined {
    const status = statusAt(path)
    if (!status) return undefined
    const key = keyOf(path)
    const whole = withFolders(key).flatMap((folder) => status.listed.get(folder) ?? [])[0]
    return whole ? [{ path, state: whole.state }] : (status.inside.get(key) ?? [])
  }

  function gitState(path: string): GitState | undefined {
    const files = uncommittedIn(path)
    return files && (files[0]?.state ?? 'committed')
  }

  function commitsSince(sinceMs: number) {
    const timesAt =
      commitReaders.get(sinceMs) ??
      oncePerCheckout(disk, (checkout) => {
        const times = commitTimes(checkout, { sinceMs, ...limit() })
        return times && new Map([...times].map(([path, atMs]) => [loosePathKey(path), atMs]))
      })
    commitReaders.set(sinceMs, timesAt)
    return (path: string) => {
      const times = timesAt(path)
      return times && (times.get(keyOf(path)) ?? 0)
    }
  }

  function savedSince(folder: string, sinceMs: number): string[] {
    return (uncommittedIn(disk.worktreeOf(folder) ?? folder) ?? [])
      .filter(({ state }) => state !== 'ignored')
      .slice(0, MAX_FILES_DATED)
      .map(({ path }) => path)
      .filter((path) => (savedAt(path) ?? 0) > sinceMs)
  }

  return {
    ...disk,
    gitState,
    uncommittedIn,
    commitsSince,
    savedSince,
    textOf,
    recursesSubmodules: (root) => recursesAt(root) ?? false,
    exists: (path) => isLocal(path) && existsSync(path),
  }
}

/** Undefined for what is no plain file. */
export function savedAt(path: string): number | undefined {
  const stats = statOf(path)
  return stats?.isFile() ? stats.mtimeMs : undefined
}

function textOf(path: string): string | undefined {
  const stats = statOf(path)
  return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? attempt(() => toReadable(readFileSync(path))) : undefined
}

function statOf(path: string) {
  return isLocal(path) ? attempt(() => statSync(path, { throwIfNoEntry: false })) : undefined
}

function oncePerCheckout<Answer>(disk: DiskView, ask: (checkout: Checkout) => Answer) {
  const answers = new Map<string, Answer>()
  return (path: string): Answer | undefined => {
    const checkout = disk.worktree(path)
    if (checkout && !answers.has(checkout.root)) answers.set(checkout.root, ask(checkout))
    return checkout && answers.get(checkout.root)
  }
}

function indexed(files: Uncommitted[] | undefined): Status | undefined {
  if (!files) return undefined
  const status: Status = { listed: new Map(), inside: new Map() }
  for (const file of files) {
    const [key, ...folders] = withFolders(loosePathKey(file.path))
    status.listed.set(key!, file)
    for (const folder of folders) if (!status.inside.get(folder)?.push(file)) status.inside.set(folder, [file])
  }
  return status
}
