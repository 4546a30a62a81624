// What a search of the index and a deep search have in common.
import { isSpentScript, kindsThatAre, type Session } from '@agent-sync/bus'
import { type Envelope, oneLine } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { onlyLooks } from '../model/commands.ts'
import { shortId } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, type Viewer } from '../model/viewer.ts'
import { describe } from './describe.ts'
import { excerptOf, type Locator } from './excerpt.ts'

export interface HitFilter {
  query?: string
  /** Every word must appear, no character is special, and the newest hit comes first. */
  exact?: boolean
  participants?: readonly string[]
  kinds?: readonly Kind[]
  /** Prompts, conclusions, edits, notes, claims, and commands that do more than look. */
  keyOnly?: boolean
  sinceTs?: number
  beforeTs?: number
}

export interface Author {
  participant: string
  sessionId: string
  shortId: string
  /** The session's. Empty for a visitor from another project. */
  title: string
}

export interface Hit extends Author {
  /** For `around`. */
  id: string
  ts: number
  kind: Kind | Detail['kind']
  /** The match in its context, on one line. */
  text: string
  /** The same as it was written, where that has line breaks or runs of spaces. */
  excerpt?: string
  /** Absent for what only a deep search finds. */
  envelope?: Envelope
}

const TITLE_CHARS = 120
/** Of a command whose match lies further on, or in its output. */
const COMMAND_CHARS = 70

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

/** The short name of an event's row. */
export function hitId(row: number): string {
  return row.toString(36)
}

/** With `projects`, a visitor from elsewhere has no title. */
export function toAuthor(sync: Sync, { events }: Viewer, session: Session, projects?: readonly number[]): Author {
  const { participant, sessionId } = session
  const title = isAtHome(session, projects) ? oneLine(events.titleOf(session) ?? '', TITLE_CHARS) : ''
  return { participant, sessionId, shortId: shortId(sync, sessionId), title }
}

/** How a search shows its matches. Paths are relative to `folder`. */
export interface Display {
  locate: Locator
  folder: string
  maxChars: number
}

export function toHit(id: string, author: Author, envelope: Envelope, { locate, folder, maxChars }: Display): Hit {
  const { ts, kind } = envelope
  const excerpt = excerptOf(describe(envelope, folder), locate, maxChars, kind === 'command' ? COMMAND_CHARS : 0)
  return { id, ...author, ts, kind, ...textsOf(excerpt), envelope }
}

export function textsOf(excerpt: string): Pick<Hit, 'text' | 'excerpt'> {
  const text = oneLine(excerpt, excerpt.length)
  return text === excerpt.trim() ? { text } : { text, excerpt }
}
