import { type Envelope, lastTime } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { createEventWriter, type EventWriter } from './event-writer.ts'
import { LACKS_EXCLUDED } from './exclusion.ts'
import { CLOCK_SLACK_MS } from './holds.ts'
import { identify } from './identify.ts'
import { countsAs } from './kinds.ts'
import { SEQUENCE } from './meta.ts'
import { type Mode, modeAt, shares } from './mode-history.ts'
import { obeyPrompt, pinForkMode, relink, switchesIn } from './modes.ts'
import { followMoves } from './moves.ts'
import type { Project } from './projects.ts'
import { endOf, storableTime, type StoredEvent, WRITE_HASH } from './rows.ts'
import type { Session } from './sessions.ts'
import type { Tables } from './tables.ts'

/** An envelope, with what only the caller can know about it. */
export interface Entry {
  envelope: Envelope
  /** The project of its `cwd`, and whether that folder is excluded. */
  home?: { project: Project; excluded: boolean }
  /** The projects in which it writes or runs. */
  places?: readonly Project[]
  /** It touches an excluded project, so it is not stored. */
  excluded?: boolean
  /** A prompt that asks for this mode, from itself on. */
  switchesTo?: Mode | undefined
  /** It may be held until its turn has gone on. */
  mayBeHeld?: boolean
  /** Keys by which `events.marked` finds it. */
  marks?: readonly string[]
  /** Marks of which a hash is kept even in mode `read`, for the session's own gate and digest. */
  reads?: readonly string[]
  /** Marks of which a hash is kept if the entry is not, so that nobody copies what it wrote. */
  writes?: readonly string[]
}

const VISIT = `INSERT INTO visits VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET lastTs = max(lastTs, excluded.lastTs), seq = excluded.seq`
const PRIVATE_READ = 'INSERT INTO read_hashes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ts = max(ts, excluded.ts)'

/** Where a batch of entries comes from. */
export interface Origin {
  /** 0 for those that come from no file. */
  parserVersion: number
  /** The newest time among the file's earlier records. */
  fileTs?: number | undefined
}

/** Merges entries into the store. What a session's mode, `exclude` or `forget` keeps out is dropped here. */
export function append(tables: Tables, entries: readonly Entry[], { parserVersion, fileTs }: Origin): void {
  const { db, meta, sessions } = tables
  if (entries.length === 0) return
  const bySession = Map.groupBy(entries, ({ envelope }) => `${envelope.participant}\n${envelope.sessionId}`)
  db.write(() => {
    const head = meta.head()
    const writer = createEventWriter(db, head, parserVersion)
    for (const group of bySession.values()) {
      const known = sessions.ensure(group[0]!.envelope)
      const session = learn(tables, known, group)
      if (session.dropped) {
        if (session.dropped !== 'internal') for (const entry of group) notePrivateWrites(tables, session, entry)
        continue
      }
      // A sub-agent that is first seen after its parent's switch began after it, like a fork.
      const isNewSubagent = known.firstTs === null && session.parent !== null
      withholdPrivate(tables, session, group, isNewSubagent ? Infinity : fileTs)
      appendToSession(tables, writer, session, group)
    }
    if (writer.seq !== head) meta.set(SEQUENCE, writer.seq)
  })
}

const LINKS = ['parent', 'forkOf', 'dropped', 'unclaimed'] as const

function learn(tables: Tables, known: Session, entries: Entry[]): Session {
  const { sessions, projects } = tables
  const rows = { session: (ref: SessionRef) => sessions.ensure(ref).id, project: projects.ensure }
  const { session, children } = identify(known, entries, rows)
  if (session.forkOf !== known.forkOf) pinForkMode(tables, session)
  if (LINKS.some((link) => session[link] !== known[link])) relink(tables, session)
  for (const child of children.map(sessions.get).filter(({ parent }) => parent === null)) {
    relink(tables, { ...child, parent: session.id })
    // What it did while its parent was unknown may have been left out.
    if (child.hidden) tables.cursors.rewind(child)
  }
  for (const wanted of switchesIn(entries)) obeyPrompt(tables, session, wanted)
  return session
}

/** Notes which of the entries are private, before any is stored. */
function withholdPrivate(tables: Tables, session: Session, entries: Entry[], fileTs = -Infinity): void {
  const { policy, withheld, events, now } = tables
  const { history, isSharedAt } = policy.visibilityOf(session)
  const last = history.at(-1)
  const isPrivate = last !== undefined && !shares(last.mode)
  for (const { envelope } of entries) {
    const endTs = lastTime(envelope)
    // After the clock has stepped back, new work is dated before the switch that it follows.
    const isMisdated = isPrivate && (last.ts > now() || endTs < fileTs - CLOCK_SLACK_MS)
    if (!isMisdated && isSharedAt(envelope.ts) && isSharedAt(endTs)) continue
    const beganInOpen = isSharedAt(envelope.ts) && (!isMisdated || events.find(envelope) !== undefined)
    if (!beganInOpen) withheld.add(session, envelope, 'event')
    else if (envelope.kind === 'command') withheld.add(session, envelope, 'ending')
  }
}

function notePrivateWrites({ db }: Tables, session: Session, { envelope, writes = [] }: Entry): void {
  for (const mark of writes) db.run(PRIVATE_READ, session.id, WRITE_HASH + hashText(mark), endOf(envelope))
}

function appendToSession(tables: Tables, writer: EventWriter, session: Session, entries: Entry[]): void {
  const { db, sessions, projects, policy, holds } = tables
  const visibility = policy.visibilityOf(session)
  const visits = new Map<number, number>()
  const added: StoredEvent[] = []
  const projectRows = new Map<Project, number>()

  function rowOf(project: Project): number {
    if (!projectRows.has(project)) projectRows.set(project, projects.ensure(project))
    return projectRows.get(project)!
  }

  const isStored = (entry: Entry) => entry.envelope.kind === 'session' && visibility.keep(entry) !== undefined
  if (entries.some(({ excluded }) => excluded)) sessions.setState(session, LACKS_EXCLUDED, true)
  followMoves(tables, session, entries.filter(isStored))
  for (const entry of entries) {
    const { home, places = [], marks = [], reads = [] } = entry
    const startTs = storableTime(entry.envelope.ts)
    if (!entry.excluded && modeAt(visibility.history, startTs) === 'read')
      for (const mark of reads) db.run(PRIVATE_READ, session.id, hashText(mark), startTs)
    const envelope = visibility.keep(entry)
    if (!envelope) {
      notePrivateWrites(tables, session, entry)
      continue
    }

    // What a session said before it moved stays in the project where it said it.
    const homes = session.movedAt !== null && home && envelope.cwd !== session.cwd ? [home.project] : []
    const place = [...places, ...homes].map(rowOf).find((id) => id !== session.project) ?? null
    const { id, elsewhere, isNew } = writer.put(session.id, envelope, place)
    if (isNew && entry.mayBeHeld) added.push({ id, seq: writer.seq, session: session.id, elsewhere, envelope })
    for (const mark of marks) db.run('INSERT OR IGNORE INTO marks VALUES (?, ?)', mark, id)
    if (!countsAs('work', envelope.kind)) continue

    const ts = endOf(envelope)
    session.lastTs = Math.max(session.lastTs ?? ts, ts)
    for (const project of [session.project, elsewhere]) {
      if (project !== null) visits.set(project, Math.max(visits.get(project) ?? ts, ts))
    }
  }

  sessions.save(session)
  holds.settle(session, writer, added)
  for (const [project, ts] of visits) db.run(VISIT, project, session.id, ts, writer.seq)
  writer.indexWords()
}
