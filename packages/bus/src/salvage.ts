// Reads what SQLite can still read of a damaged file.
import type { SQLInputValue } from 'node:sqlite'
import { codeOf } from '@agent-sync/contract'
import type { Database } from './database.ts'

export type Row = Record<string, SQLInputValue>

/**
 * Hands each readable row of a table to `keep`, some more than once. A scan ends at the first damaged page, so the
 * table is read from both ends, and then row by row as each index lists it. False if there was damage.
 */
export function salvageTable(db: Database, table: string, keys: readonly string[], keep: (row: Row) => void): boolean {
  const scan = (sql: string, onRow: (row: Row) => void) => survives(() => db.each(sql, onRow))
  const ordered = (columns: readonly string[], order: string) => columns.map((name) => `${name} ${order}`).join(', ')
  if (scan(`SELECT * FROM ${table} ORDER BY ${ordered(keys, 'ASC')}`, keep)) return true
  scan(`SELECT * FROM ${table} ORDER BY ${ordered(keys, 'DESC')}`, keep)
  if (keys[0] !== 'id') return false

  const ids = new Set<SQLInputValue>()
  survives(() => {
    for (const index of namesFrom(db, 'SELECT name FROM pragma_index_list(?) WHERE NOT partial', table)) {
      const columns = namesFrom(db, 'SELECT name FROM pragma_index_info(?)', index)
      for (const order of ['ASC', 'DESC'])
        scan(`SELECT id FROM ${table} INDEXED BY ${index} ORDER BY ${ordered(columns, order)}`, ({ id }) =>
          ids.add(id!),
        )
    }
  })
  for (const id of ids) survives(() => db.all<Row>(`SELECT * FROM ${table} WHERE id = ?`, id).forEach(keep))
  return false
}

/** False if the step met damage. Garbage in a page also shows as a number out of range, or as a missing table. */
export function survives(step: () => void): boolean {
  try {
    step()
    return true
  } catch (error) {
    if (['store-damaged', 'ERR_OUT_OF_RANGE', 'ERR_SQLITE_ERROR'].includes(codeOf(error) ?? '')) return false
    throw error
  }
}

export function namesFrom(db: Database, sql: string, subject: string): string[] {
  return db.all<{ name: string }>(sql, subject).map(({ name }) => name)
}
