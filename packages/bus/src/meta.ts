import type { Database } from './database.ts'
import { parseStored } from './rows.ts'

/** The name under which a value of this type is stored, in `meta` or in a session's state. */
export type Key<Value> = string & { readonly holds?: Value }

export const SEQUENCE: Key<number> = 'seq'
/** A session's state that quotes other sessions. It is dropped whenever anything is hidden or removed. */
export const QUOTES: Key<string[]> = 'quotes'
/** Set, to the `visibility` of that moment, while erased text may still lie in the file. */
export const SCRUB_DUE: Key<number> = 'scrubDue'
const VISIBILITY: Key<number> = 'visibility'

export type Meta = ReturnType<typeof createMeta>

/** Named JSON values that all processes share. */
export function createMeta(db: Database) {
  function get<Value>(key: Key<Value>): Value | undefined {
    const row = db.get<{ value: string }>('SELECT value FROM meta WHERE name = ?', key)
    return row && parseStored<Value>(row.value)
  }

  function set<Value>(key: Key<Value>, value: NoInfer<Value> | undefined): void {
    if (value === undefined) db.run('DELETE FROM meta WHERE name = ?', key)
    else db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, JSON.stringify(value))
  }

  return {
    get,
    set,
    /** The sequence number of the newest change. It only rises. */
    head: () => get(SEQUENCE)!,
    /** Rises whenever something is hidden, shown again or removed, so that copies can be brought in line. */
    visibility: () => get(VISIBILITY) ?? 0,
    touchVisibility(): void {
      set(VISIBILITY, (get(VISIBILITY) ?? 0) + 1)
      if (db.run('DELETE FROM states WHERE name = ?', QUOTES) > 0) set(SCRUB_DUE, get(VISIBILITY))
    },
  }
}
