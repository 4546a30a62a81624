import { codeOf, messageOf } from '@agent-sync/contract'
import type { Database } from './database.ts'

/** SQLite does not look inside a value. */
const JSON_COLUMNS = { events: 'body', cursors: 'body', checkpoints: 'body', meta: 'value', states: 'value' }

export function checkIntegrity(db: Database): string[] {
  try {
    const garbled = Object.entries(JSON_COLUMNS)
      .filter(([table, column]) => db.get(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`))
      .map(([table]) => `garbled text in ${table}`)
    if (garbled.length > 0) return garbled
    const findings = db.all<{ integrity_check: string }>('PRAGMA integrity_check(10)').map((row) => row.integrity_check)
    return findings[0] === 'ok' ? [] : findings
  } catch (error) {
    if (codeOf(error) !== 'store-damaged') throw error
    return [messageOf((error as Error).cause)]
  }
}
