import { displayPath } from '@agent-sync/contract'
import { code, formatTime, inline, listWithin } from '@agent-sync/contract/internal'
import { type Evidence, explain } from './evidence.ts'

export interface CheckResult {
  conflicts: Evidence[]
}

export interface ClaimResult {
  /** Empty when peers' claims stood in the way. */
  claimed: string[]
  expiresAt: number
  /** Peers' claims that stood in the way or, with `force`, were taken. */
  conflicts: Evidence[]
}

export function renderCheck({ conflicts }: CheckResult): string {
  if (conflicts.length === 0) return 'No conflict: no other agent has recently changed, claimed or run this.'
  return explain('Conflict with other work here', conflicts)
}

export function renderClaim({ claimed, expiresAt, conflicts }: ClaimResult, cwd: string): string {
  if (claimed.length === 0) {
    const refusal = 'Nothing was claimed, because another session holds a claim'
    return `${conflicts.length > 0 ? explain(refusal, conflicts) : `${refusal}.`} If the user says so, take it with force.`
  }
  const holders = new Set(conflicts.map(({ participant }) => inline(participant, 40)))
  const taken = holders.size > 0 ? ` Taken from ${[...holders].join(', ')}.` : ''
  return `Claimed ${listSubjects(claimed, cwd)} until ${formatTime(expiresAt)}.${taken} Release it when done.`
}

export function renderRelease({ released }: { released: string[] }, cwd: string): string {
  return released.length === 0
    ? "No live claim matches, so nothing was released. Another session's claim takes force."
    : `Released ${listSubjects(released, cwd)}.`
}

function listSubjects(subjects: string[], cwd: string): string {
  return listWithin(
    subjects.map((subject) => code(displayPath(cwd, subject), 200)),
    1000,
  )
}
