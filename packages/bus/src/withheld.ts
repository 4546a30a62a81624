import type { Envelope } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import type { Database } from './database.ts'
import { keyOf } from './rows.ts'
import type { Session } from './sessions.ts'

/** `ending` is what a call that began in the open printed in private. */
type Part = 'event' | 'ending'

export type Withheld = ReturnType<typeof createWithheld>

/** Which events have been kept out or erased, so that they stay out when their file is read again. */
export function createWithheld(db: Database) {
  const hashOf = (key: string, part: Part) => hashText(`${part} ${key}`)
  const addKey = (session: number, key: string, part: Part = 'event') =>
    void db.run('INSERT OR IGNORE INTO withheld VALUES (?, ?)', session, hashOf(key, part))

  return {
    addKey,
    /** Every record of the session's totals has the same key, and they say nothing. */
    add(session: Session, envelope: Envelope, part: Part): void {
      if (envelope.kind !== 'usage' && (envelope.kind !== 'session' || envelope.title))
        addKey(session.id, keyOf(envelope), part)
    },
    has: (session: Session, envelope: Envelope, part: Part) =>
      db.get('SELECT 1 FROM withheld WHERE session = ? AND hash = ?', session.id, hashOf(keyOf(envelope), part)) !==
      undefined,
    hasAny: (session: Session) => db.get('SELECT 1 FROM withheld WHERE session = ?', session.id) !== undefined,
  }
}
