import type { Database } from './database.ts'
import { parseStored } from './rows.ts'

export type Meta = ReturnType<typeof createMeta>

/** Named JSON values that all processes share. */
export function createMeta(db: Database) {
  function get<Value>(name: string): Value | undefined {
    const row = db.get<{ value: string }>('SELECT value FROM meta WHERE name = ?', name)
    return row && parseStored<Value>(row.value)
  }

  function set(name: string, value: unknown): void {
    if (value === undefined) db.run('DELETE FROM meta WHERE name = ?', name)
    else db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', name, JSON.stringify(value))
  }

  return {
    get,
    set,
    /** The sequence number of the newest change. It only rises. */
    head: () => get<number>('seq')!,
    /** Rises whenever something is hidden, shown again or removed, so that copies can be brought in line. */
    visibility: () => get<number>('visibility') ?? 0,
    touchVisibility: () => set('visibility', (get<number>('visibility') ?? 0) + 1),
  }
}
