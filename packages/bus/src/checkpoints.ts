// Places in a large file from which its parser can carry on, so that a deep search need not parse the rest.
import type { Cursor, Position } from '@agent-sync/contract/internal'
import type { Database } from './database.ts'
import { parseStored } from './rows.ts'

const CURSOR = '(SELECT id FROM cursors WHERE participant = ? AND sourceId = ? AND parserVersion = ?)'

export type Checkpoints = ReturnType<typeof createCheckpoints>

export function createCheckpoints(db: Database) {
  return {
    /** Keeps a stored cursor's forward position, in the place of any other with this number. */
    add({ participant, sourceId, parserVersion, forward }: Cursor, number: number): void {
      const sql = `INSERT OR REPLACE INTO checkpoints VALUES (${CURSOR}, ?, ?)`
      db.run(sql, participant, sourceId, parserVersion, number, JSON.stringify(forward))
    },

    /** In order, ending with the cursor's own position. All that lies before one has been indexed. */
    of({ participant, sourceId, parserVersion, forward }: Cursor): Position[] {
      if (!forward) return []
      const sql = `SELECT body FROM checkpoints WHERE cursor = ${CURSOR} ORDER BY number`
      const rows = db.all<{ body: string }>(sql, participant, sourceId, parserVersion)
      const positions = rows.map(({ body }) => parseStored<Position>(body))
      return [...positions.filter(({ checkpoint }) => checkpoint.offset < forward.checkpoint.offset), forward]
    },
  }
}
