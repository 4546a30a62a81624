// What a program wrote to its database, kept as SQL. `VERSION-scenario.sql` has the rows, and `VERSION.schema` the tables.
import { mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { loadSqlite } from '@agent-sync/contract/internal'
import { type Recording, recordingsIn } from './recordings.ts'

export function listDatabaseRecordings(folder: string): Recording[] {
  return recordingsIn([folder], '.sql')
}

/**
 * Writes a recording, named as in `opencode/2.2.5-tools`, into the database at `path`, which it creates if need be.
 * Its rows replace those of the same sessions. `edit` changes the SQL first, to move it to another folder or time.
 */
export function loadRecording(path: string, name: string, edit = (sql: string) => sql): Recording {
  const recording = listDatabaseRecordings(dirname(name)).find((found) => found.name === name)
  if (!recording) throw new Error(`There is no recording ${name}.sql.`)
  const schema = readFileSync(recording.path.replace(/(?<=[\\/][\d.+]+)-[\w-]+\.sql$/, '.schema'), 'utf8')
  mkdirSync(dirname(path), { recursive: true })
  const db = new (loadSqlite().DatabaseSync)(path, { enableForeignKeyConstraints: false })
  try {
    const rows = edit(readFileSync(recording.path, 'utf8'))
    db.exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN; ${schema} ${rows} COMMIT`)
  } finally {
    db.close()
  }
  return recording
}
