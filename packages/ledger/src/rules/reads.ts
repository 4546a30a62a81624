// Which files a session has read, and which of them others have changed since.
import type { Envelope } from '@agent-sync/contract'
import { readsOf } from '../footprint.ts'
import type { LineRange } from '../shell/effects.ts'
import type { Disk } from '../disk.ts'
import { overlaps, type Target } from '../targets.ts'
import { writesBy } from './writes.ts'

/** A read of a file. The session's own write counts as one. */
export interface Read {
  /** That of the call which read or wrote the file. */
  id: string
  target: Target
  atMs: number
  /** Absent for the whole file. */
  lines: LineRange[] | undefined
}

export interface FileChange {
  /** A file, or the folder or glob that a command named. */
  path: string
  changedAt: number
  /** When the caller last read or wrote it. Absent if it never has. */
  seenAt?: number
}

export function readsBy(own: readonly Envelope[], disk: Disk): Read[] {
  return own.flatMap((envelope) => {
    if (!('status' in envelope) || envelope.status === 'denied' || envelope.status === 'failed') return []
    const read = readsOf(envelope, disk).map((shown) => ({ ...shown, atMs: envelope.ts }))
    const written = envelope.status === 'done' ? writesBy(envelope, Infinity, disk) : []
    // Appending shows nothing of the file, and an edit only the place that it changes.
    const known = written
      .filter(({ mode }) => mode !== 'append')
      .map(({ target, atMs, mode }) => ({ target, atMs, lines: mode === 'replace' ? undefined : [] }))
    return [...read, ...known].map((each) => ({ id: envelope.id, ...each }))
  })
}

/** Whether the read names the file, if only by a glob. */
export function namesFile({ target }: Read, file: Target): boolean {
  if (!target.pattern) return target.key === file.key && !file.pattern
  return target.key !== file.key && overlaps(target, { ...file, isFile: true })
}

/**
 * Tells which files an ended call changed, logs and build products aside, and when the session whose calls are
 * `own` last saw each. Of a folder or glob, it names the files that the session has seen.
 */
export function createChangeReader(own: readonly Envelope[], disk: Disk = {}): (call: Envelope) => FileChange[] {
  const reads = readsBy(own, disk).sort((a, b) => b.atMs - a.atMs)
  const known = [...new Map(reads.map(({ target }) => [target.key, target])).values()]
  const isInside = (outer: Target, file: Target) =>
    !file.pattern && file.key.length > outer.key.length && overlaps(outer, { ...file, isFile: true })

  return (call) => {
    if ('status' in call && call.status === 'running') return []
    return writesBy(call, Infinity, disk)
      .filter(({ isDisposable }) => !isDisposable)
      .flatMap(({ target, atMs: changedAt }) => {
        const inside = target.isFile ? [] : known.filter((file) => isInside(target, file))
        return (inside.length > 0 ? inside : [target]).map((file) => {
          const seenAt = reads.find((read) => namesFile(read, file))?.atMs
          return { path: file.path, changedAt, ...(seenAt !== undefined && { seenAt }) }
        })
      })
  }
}
