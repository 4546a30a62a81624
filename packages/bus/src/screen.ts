import type { Database } from './database.ts'
import type { EventRow } from './rows.ts'

const COLUMNS = ['e.elsewhere', 's.participant', 's.sessionId', 'e.key', 'e.kind', 'e.ts', 'e.body']

/** A condition that holds for the rows which the screen lets through. */
export const PASSES_SCREEN = `NOT is_screened(${COLUMNS.join(', ')})`

export type Screen = ReturnType<typeof createScreen>

/** A test of rows that one connection may not show, though the store does not say so yet. */
export function createScreen(db: Database) {
  let isDefined = false
  const screen = {
    catches: undefined as ((row: EventRow) => boolean) | undefined,
    set(catches: ((row: EventRow) => boolean) | undefined): void {
      screen.catches = catches
      if (!catches || isDefined) return
      isDefined = true
      db.define('is_screened', (...values) => {
        const row = Object.fromEntries(COLUMNS.map((column, index) => [column.slice(2), values[index]]))
        return Number(screen.catches?.(row as unknown as EventRow) ?? false)
      })
    },
  }
  return screen
}
