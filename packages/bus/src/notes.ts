import { LIST } from './database.ts'
import { firstIdAt, type StoredEvent } from './rows.ts'
import { IS_NOTE, IS_WAITING_NOTE, RECIPIENT } from './schema.ts'
import { byEvent, type EventFilter, filtered, LIMIT, select, type View } from './select.ts'

export interface NoteQuery extends Omit<EventFilter, 'kinds' | 'beforeTs'> {
  /** The end of its envelope id. */
  keyEnd?: string
  /** It is open, and addressed to a session with one of these ids, or to `anybody`. */
  to?: readonly string[] | 'anybody'
  replyTo?: string
  /** It is open, and pinned for everybody. */
  isPinned?: boolean
  /** It is not resolved. */
  isOpen?: boolean
  /** Only so many of the newest. */
  limit?: number
}

export function selectNotes(db: View, query: NoteQuery): StoredEvent<'note'>[] {
  const { keyEnd, to, replyTo, isPinned, isOpen, sinceTs, limit = -1 } = query
  const [index, isIndexed] = to || isPinned ? ['waiting_notes', IS_WAITING_NOTE] : ['notes', IS_NOTE]
  const conditions = filtered(query).and(isIndexed)
  if (keyEnd) conditions.and('substr(e.key, -length(?)) = ?', keyEnd, keyEnd)
  if (to === 'anybody') conditions.and(`${RECIPIENT} IS NOT NULL`)
  else if (to) conditions.and(`${RECIPIENT} IN ${LIST}`, JSON.stringify(to))
  if (replyTo) conditions.and("e.body ->> 'replyTo' = ?", replyTo)
  if (isPinned) conditions.and(`${RECIPIENT} IS NULL AND e.body ->> 'pinned'`)
  if (isOpen) conditions.and("e.body ->> 'resolvedAt' IS NULL")
  if (sinceTs !== undefined) conditions.and('e.id >= ?', firstIdAt(sinceTs))
  const newest = select(db, byEvent(`INDEXED BY ${index}`), conditions.bind(limit), `ORDER BY e.id DESC ${LIMIT}`)
  return newest.reverse() as ReturnType<typeof selectNotes>
}
