// Switching a session's mode, and bringing what is stored in line with it.
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import type { Entry } from './append.ts'
import { CLOCK_SLACK_MS } from './holds.ts'
import { isStricter, type Mode, modeAt, shares, type Switch } from './mode-history.ts'
import { EVENT_COLUMNS, EVENT_JOINS, type EventRow, fromRow, storableTime, type StoredEvent } from './rows.ts'
import { IS_LANDMARK } from './schema.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'
import { FORGOTTEN_BEFORE } from './visibility.ts'

/** Notes and a host's live events exist only here, so a mistaken `exclude` hides them and no more. */
export const REREADABLE = `source NOT IN (SELECT id FROM sources WHERE name = '${LIVE_SOURCE}')`

/** Brings a session and its heirs in line with their modes and their parent's fate. Returns them all. */
export function refresh({ meta, sessions, policy }: Tables, first: Session): Session[] {
  // A map visits what is added while it is walked, and each session once, even in a cycle.
  const family = new Map([[first.id, first]])
  for (const session of family.values()) {
    if (session.parent !== null) session.dropped ??= sessions.get(session.parent).dropped
    const hidden = Number(policy.visibilityOf(session).hiddenAs !== null)
    if (hidden !== session.hidden) meta.touchVisibility()
    session.hidden = hidden
    sessions.save(session)
    for (const heir of sessions.heirsOf(session)) if (!family.has(heir.id)) family.set(heir.id, heir)
  }
  return [...family.values()]
}

/** Saves a session's new parent, origin or fate. Its work can be read before anything says whose it is. */
export function relink(tables: Tables, session: Session): void {
  const { removal, policy } = tables
  for (const member of refresh(tables, session)) {
    if (member.dropped === 'forgotten') removal.erase('session = ?', member.id)
    else if (member.dropped) removal.erase(`session = ? AND ${REREADABLE}`, member.id)
    const { history, keep } = policy.visibilityOf(member)
    // Its notes and claims were meant for others and exist nowhere else, should an old prompt turn out to ask for privacy.
    const spared = member.parent === null && member.forkOf === null ? "AND kind NOT IN ('note', 'claim')" : ''
    for (const [index, { ts, mode }] of history.entries()) {
      const endTs = history[index + 1]?.ts ?? Infinity
      if (!shares(mode)) eraseForGood(tables, `session = ? AND ts >= ? AND ts < ? ${spared}`, member.id, ts, endTs)
    }
    for (const { id, envelope } of retellingsIn(tables, member))
      if (keep({ envelope }) !== envelope) removal.erase('id = ?', id)
  }
}

function retellingsIn({ db }: Tables, session: Session): StoredEvent[] {
  const sql = `SELECT ${EVENT_COLUMNS} FROM events e INDEXED BY landmarks ${EVENT_JOINS}
    WHERE ${IS_LANDMARK} AND e.session = ? AND kind = 'session'`
  return db
    .all<EventRow>(sql, session.id)
    .map(fromRow)
    .filter(({ envelope }) => 'title' in envelope)
}

/** Erases events, and keeps them out whatever the clock says later. */
export function eraseForGood({ db, removal, withheld }: Tables, where: string, ...values: number[]): number {
  const sql = `SELECT session, key FROM events WHERE (${where}) AND kind != 'usage' AND key NOT IN ('session', 'caller')`
  for (const { session, key } of db.all<{ session: number; key: string }>(sql, ...values)) withheld.addKey(session, key)
  return removal.erase(where, ...values)
}

export function setMode(tables: Tables, { id }: Session, mode: Mode, ts: number): void {
  const { db, sessions } = tables
  db.write(() => {
    // Later switches were dated by a clock that has stepped back since. What they kept out is withheld by its key.
    if (shares(mode)) db.run('DELETE FROM modes WHERE session = ? AND ts > ?', id, ts)
    else db.run('UPDATE modes SET mode = ? WHERE session = ? AND ts > ?', mode, id, ts)
    addSwitch(tables, sessions.get(id), { ts, mode })
    eraseHeldTurns(tables)
  })
}

/** The switches that prompts among these entries ask for. */
export function switchesIn(entries: readonly Entry[]): Switch[] {
  return entries.flatMap(({ envelope, switchesTo }) =>
    switchesTo ? { ts: storableTime(envelope.ts), mode: switchesTo } : [],
  )
}

/** A prompt's switch takes its place in the history, which may go on after it. */
export function obeyPrompt(tables: Tables, session: Session, wanted: Switch): void {
  if (!isStricter(wanted, tables.policy.historyOf(session))) return
  addSwitch(tables, session, wanted)
  relink(tables, session)
}

/** A switch follows a catch-up, so a fork that is first seen afterwards began afterwards, whatever its clock says. */
export function pinForkMode({ db, policy, sessions }: Tables, fork: Session): void {
  const mode = modeAt(policy.historyOf(sessions.get(fork.forkOf!)), Infinity)
  if (!shares(mode)) db.run('INSERT OR IGNORE INTO modes VALUES (?, 0, ?)', fork.id, mode)
}

/** A turn that had not gone on when its session stopped sharing was private from its start. */
export function eraseHeldTurns(tables: Tables): void {
  const { db, holds, policy } = tables
  for (const session of holds.privateHolders()) {
    if (policy.visibilityOf(session).hiddenAs !== 'private') continue
    const held = holds.heldIn(session)
    const last = db.get<Switch>('SELECT ts, mode FROM modes WHERE session = ? ORDER BY ts DESC', session.id)
    db.write(() => {
      // The rest of the turn may be read only later.
      const startTs = Math.min(...held.map(({ envelope }) => envelope.ts))
      if (last && startTs < last.ts)
        db.run('INSERT OR REPLACE INTO modes VALUES (?, ?, ?)', session.id, startTs, last.mode)
      eraseForGood(tables, 'session = ? AND held', session.id)
    })
  }
}

/** After the clock has stepped back, what was dated ahead of it must not keep new work out. */
export function correctClock(tables: Tables): void {
  const { db, meta, now, sessions } = tables
  const aheadTs = now() + CLOCK_SLACK_MS
  if ((meta.get(FORGOTTEN_BEFORE) ?? 0) > aheadTs) meta.set(FORGOTTEN_BEFORE, now())
  const latest = 'SELECT session, mode, max(ts) FROM modes WHERE ts > ? GROUP BY session'
  for (const { session, mode } of db.all<{ session: number; mode: Mode }>(latest, aheadTs))
    if (shares(mode)) setMode(tables, sessions.get(session), mode, now())
}

function addSwitch(tables: Tables, session: Session, { ts, mode }: Switch): void {
  const { db } = tables
  db.run('INSERT OR REPLACE INTO modes VALUES (?, ?, ?)', session.id, ts, mode)
  refresh(tables, session)
  for (const subagent of db.all<Session>('SELECT * FROM sessions WHERE unclaimed AND parent IS NULL'))
    refresh(tables, subagent)
}
