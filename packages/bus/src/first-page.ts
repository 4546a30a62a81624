// Without its first page SQLite reads nothing of a file. That page is the same in every store of one format,
// apart from some counters and from whether the store has been vacuumed, so an empty store can lend it.
import { readFileSync, unlinkSync, writeFileSync } from 'node:fs'
import { Database } from './database.ts'
import { survives } from './salvage.ts'
import { migrate, STORE_FORMAT } from './schema.ts'

const PAGE_SIZE_OFFSET = 16
/** With 0 here, SQLite goes by the size of the file. */
const PAGE_COUNT_OFFSET = 28

/** Overwrites the first page of `path`, which must be a copy. `scratchPath` is used and removed. */
export function graftFirstPage(path: string, scratchPath: string): void {
  for (let format = STORE_FORMAT; format > 0; format--) {
    for (const isVacuumed of [false, true]) {
      writeFileSync(path, emptyFirstPage(scratchPath, format, isVacuumed), { flag: 'r+' })
      const db = new Database({ path, waitMs: 0 })
      const fits = survives(() => db.get('SELECT count(*) FROM sqlite_schema'))
      db.close()
      if (fits) return
    }
  }
}

function emptyFirstPage(path: string, format: number, isVacuumed: boolean): Buffer {
  const db = new Database({ path, waitMs: 0 })
  try {
    migrate(db, format)
    if (isVacuumed) db.exec('VACUUM')
  } finally {
    db.close()
  }
  const file = readFileSync(path)
  unlinkSync(path)
  file.writeUInt32BE(0, PAGE_COUNT_OFFSET)
  return file.subarray(0, file.readUInt16BE(PAGE_SIZE_OFFSET))
}
