// What a search of the index and a deep search have in common.
import { isSpentScript, kindsThatAre } from '@agent-sync/bus'
import type { Envelope, Kind } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { onlyLooks } from '../model/commands.ts'
import { shortId } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { describe, snippet } from './describe.ts'

export interface HitFilter {
  query?: string
  participants?: readonly string[]
  kinds?: readonly Kind[]
  /** Prompts, conclusions, edits, notes, claims, and commands that do more than look. */
  keyOnly?: boolean
  sinceTs?: number
  beforeTs?: number
}

export interface Hit {
  participant: string
  sessionId: string
  shortId: string
  ts: number
  kind: Kind | Detail['kind']
  /** The match in its context, on one line. */
  text: string
  /** Absent for what only a deep search finds. */
  envelope?: Envelope
}

/** The kinds that a search looks at; undefined for all. */
export function kindsOf({ kinds, keyOnly, query }: HitFilter): readonly Kind[] | undefined {
  if (kinds) return kinds
  if (keyOnly) return kindsThatAre('key')
  return query?.trim() ? undefined : kindsThatAre('listed')
}

/** The part of the filter that the store cannot apply. */
export function isWanted(sync: Sync, envelope: Envelope, { kinds, keyOnly }: HitFilter): boolean {
  if (!kinds && isSpentScript(envelope)) return false
  const isRemark = envelope.kind === 'answer' && envelope.final === false
  return !keyOnly || !(isRemark || onlyLooks(sync, envelope))
}

/** Paths are shown relative to `folder`. */
export function createHitMaker(
  sync: Sync,
  { terms, folder, maxChars }: { terms: readonly string[]; folder: string; maxChars: number },
): (envelope: Envelope) => Hit {
  const shortIds = new Map<string, string>()
  return (envelope) => {
    const { participant, sessionId, ts, kind } = envelope
    const id = shortIds.get(sessionId) ?? shortId(sync, sessionId)
    shortIds.set(sessionId, id)
    const text = snippet(describe(envelope, folder), terms, maxChars)
    return { participant, sessionId, shortId: id, ts, kind, text, envelope }
  }
}
