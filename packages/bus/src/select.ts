import type { SQLInputValue } from 'node:sqlite'
import type { Kind } from '@agent-sync/contract/internal'
import { type Database, LIST } from './database.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, fromRow, type StoredEvent } from './rows.ts'
import { PASSES_SCREEN, type Screen } from './screen.ts'

export interface EventFilter {
  /** All events of these projects' sessions, and what other sessions did there. */
  projects?: readonly number[]
  sessions?: readonly number[]
  exceptSessions?: readonly number[]
  participants?: readonly string[]
  kinds?: readonly Kind[]
  /** By the time at which the event began. */
  sinceTs?: number
  beforeTs?: number
  /** It is new, or has ended, since this sequence number. */
  afterSeq?: number
  minDurationMs?: number
}

/** Without the plus, SQLite prepares the statement anew for each value. */
export const LIMIT = 'LIMIT +?'

export const byEvent = (hint = '') => `events e ${hint} ${EVENT_JOINS}`

/** What a query reads from. Only the person's view has the held events. */
export interface View extends Pick<Database, 'get' | 'all'> {
  screen: Screen
  showsHeld: boolean
}

export function select(db: View, from: string, conditions: Conditions, tail = ''): StoredEvent[] {
  const sql = `SELECT ${EVENT_COLUMNS} FROM ${from} WHERE ${db.showsHeld ? '' : 'NOT e.held AND '}${conditions.sql}`
  const rows = db.all<EventRow>(`${sql} ${tail}`, ...conditions.values)
  // SQLite may test far more rows than it gives, so the screen joins the query only when it has caught one.
  const { catches } = db.screen
  const isClean = !catches || !rows.some(catches)
  return (isClean ? rows : db.all<EventRow>(`${sql} AND ${PASSES_SCREEN} ${tail}`, ...conditions.values)).map(fromRow)
}

/** A WHERE clause in the making, which leaves out what is hidden or excluded. Values are only ever bound. */
export class Conditions {
  sql = 'NOT s.hidden AND NOT e.excluded'
  readonly values: SQLInputValue[] = []

  and(sql: string, ...values: SQLInputValue[]): this {
    this.sql += ` AND ${sql}`
    return this.bind(...values)
  }

  bind(...values: SQLInputValue[]): this {
    this.values.push(...values)
    return this
  }
}

export function filtered(filter: EventFilter): Conditions {
  const { projects, sessions, exceptSessions, participants, kinds, afterSeq, minDurationMs } = filter
  const conditions = new Conditions()
  if (projects)
    conditions.and(
      `(s.project IN ${LIST} OR e.elsewhere IN ${LIST})`,
      JSON.stringify(projects),
      JSON.stringify(projects),
    )
  if (sessions) conditions.and(`s.id IN ${LIST}`, JSON.stringify(sessions))
  if (exceptSessions?.length) conditions.and(`s.id NOT IN ${LIST}`, JSON.stringify(exceptSessions))
  if (participants) conditions.and(`s.participant IN ${LIST}`, JSON.stringify(participants))
  if (kinds) conditions.and(`+e.kind IN ${LIST}`, JSON.stringify(kinds))
  if (afterSeq) conditions.and('+e.seq > ?', afterSeq)
  if (minDurationMs) conditions.and('e.lastTs - e.ts >= ?', minDurationMs)
  return conditions
}
