import { messageOf } from '@agent-sync/contract'
import type { Part } from '@agent-sync/contract/host'

/** One thing that `connect` or `disconnect` did, or with `--dry-run` would do. */
export interface Change {
  what: Part['what'] | 'launcher' | 'settings'
  action: 'added' | 'updated' | 'removed' | 'unchanged'
  path: string
  backup?: string
}

/** All that was done for one installation of a program. */
export interface Report {
  participant: string
  label: string
  changes: Change[]
  /** What only the person can do. */
  steps: string[]
  /** Whether its sessions are read from now on, if that has changed. */
  note?: string
  /** Why it stopped. */
  error?: string
}

export function hasChanged({ changes }: Report): boolean {
  return changes.some(({ action }) => action !== 'unchanged')
}

/** Fills in a report. A failure ends this one and no other. */
export function reporting(participant: string, label: string, work: (report: Report) => void): Report {
  const report: Report = { participant, label, changes: [], steps: [] }
  try {
    work(report)
  } catch (error) {
    report.error = messageOf(error)
  }
  return report
}

export function isEmpty({ changes, steps, note, error }: Report): boolean {
  return changes.length + steps.length === 0 && !note && !error
}
