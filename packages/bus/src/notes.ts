import type { EnvelopeOf } from '@agent-sync/contract'
import type { StoredEvent } from './rows.ts'
import { IS_NOTE } from './schema.ts'
import { byEvent, type EventFilter, filtered, LIST, select, type View } from './select.ts'

export interface NoteQuery extends Omit<EventFilter, 'kinds' | 'sinceTs' | 'beforeTs'> {
  /** The end of its envelope id. */
  keyEnd?: string
  /** It is addressed to a session with one of these ids. */
  to?: readonly string[]
  replyTo?: string
  isPinned?: boolean
  /** It is not resolved. */
  isOpen?: boolean
}

export function selectNotes(db: View, query: NoteQuery): (StoredEvent & { envelope: EnvelopeOf<'note'> })[] {
  const { keyEnd, to, replyTo, isPinned, isOpen } = query
  const conditions = filtered(query).and(IS_NOTE)
  if (keyEnd) conditions.and('substr(e.key, -length(?)) = ?', keyEnd, keyEnd)
  if (to) conditions.and(`e.body ->> '$.to.sessionId' IN ${LIST}`, JSON.stringify(to))
  if (replyTo) conditions.and("e.body ->> 'replyTo' = ?", replyTo)
  if (isPinned) conditions.and("e.body ->> 'pinned'")
  if (isOpen) conditions.and("e.body ->> 'resolvedAt' IS NULL")
  return select(db, byEvent('INDEXED BY notes'), conditions, 'ORDER BY e.id') as ReturnType<typeof selectNotes>
}
