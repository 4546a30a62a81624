import { displayPath } from '@agent-sync/contract'
import { ago, code, formatTime, inline, listWithin } from '@agent-sync/contract/internal'
import type { Gap } from '../coordinate/check.ts'
import { nameOf } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { explain } from './advice.ts'
import { partialNote } from './changes.ts'
import type { Evidence } from './evidence.ts'

export interface CheckResult {
  conflicts: Evidence[]
  /** What could not be seen, so that there may be more. Absent when all could. */
  unseen?: string[]
}

export interface ClaimResult {
  /** Empty when peers' claims stood in the way. */
  claimed: string[]
  expiresAt: number
  /** Peers' claims that stood in the way or, with `force`, were taken. */
  conflicts: Evidence[]
}

/** With `isBehind`, some of what agents have recorded is still unread. */
export function renderCheck({ conflicts, unseen = [] }: CheckResult, { isBehind = false } = {}): string {
  const gaps = unseen.map((gap) => `- ${gap}`)
  if (conflicts.length > 0) return [explain('Conflict with other work here', conflicts), ...gaps].join('\n')
  if (gaps.length === 0 && !isBehind) return 'No conflict: no other agent has recently changed, claimed or run this.'
  return ['Not sure: nothing on record stands in the way, but not all could be seen.', ...gaps].join('\n')
}

const GAPS = {
  unparsed: 'The command could not be parsed, so what it touches is unknown.',
  excluded: 'Some of this is in the "exclude" setting, so work on it is not recorded.',
}

export function gapText(sync: Sync, gap: Gap, cwd: string): string {
  if (gap.kind === 'partial') return partialNote(gap.at)
  if (gap.kind === 'misnamed') return `There is no file ${code(gap.given, 200)}. Give each path by itself, as on disk.`
  if (gap.kind === 'unread') return `${gap.label} has lately worked here, and its sessions are no longer read.`
  if (gap.kind !== 'unexplained') return GAPS[gap.kind]
  const file = inline(displayPath(cwd, gap.path), 200)
  const who = nameOf(sync, gap.command.envelope)
  const doubt = `and no record says by whom. It may have been a command of ${who}.`
  return gap.isGone
    ? `${file} was removed, ${doubt}`
    : `${file} was saved ${ago(gap.savedAt, sync.now())}, ${doubt} Read it first.`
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
