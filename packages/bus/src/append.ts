import type { Envelope } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Database } from './database.ts'
import { createEventWriter, type EventWriter } from './event-writer.ts'
import { identify } from './identify.ts'
import { countsAs } from './kinds.ts'
import { type Meta, SEQUENCE } from './meta.ts'
import { modeAt } from './mode-history.ts'
import type { Privacy } from './privacy.ts'
import type { Project, Projects } from './projects.ts'
import { endOf, storableTime } from './rows.ts'
import type { Session, Sessions } from './sessions.ts'
import type { Policy } from './visibility.ts'

/** An envelope, with what only the caller can know about it. */
export interface Entry {
  envelope: Envelope
  /** The project of its `cwd`, and whether that folder is excluded. */
  home?: { project: Project; excluded: boolean }
  /** The projects in which it writes or runs. */
  places?: readonly Project[]
  /** It touches an excluded project, so it is not stored. */
  excluded?: boolean
  /** Keys by which `events.marked` finds it. */
  marks?: readonly string[]
  /** Marks of which a hash is kept even in mode `read`, for the session's own gate and digest. */
  reads?: readonly string[]
}

interface Tables {
  db: Database
  meta: Meta
  sessions: Sessions
  projects: Projects
  policy: Policy
  privacy: Privacy
}

const VISIT = `INSERT INTO visits VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET lastTs = max(lastTs, excluded.lastTs), seq = excluded.seq`
const PRIVATE_READ = 'INSERT INTO read_hashes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ts = max(ts, excluded.ts)'

/** Merges entries into the store. What a session's mode, `exclude` or `forget` keeps out is dropped here. */
export function append(tables: Tables, entries: readonly Entry[], parserVersion: number): void {
  const { db, meta } = tables
  if (entries.length === 0) return
  const bySession = Map.groupBy(entries, ({ envelope }) => `${envelope.participant}\n${envelope.sessionId}`)
  db.write(() => {
    const head = meta.head()
    const writer = createEventWriter(db, head, parserVersion)
    for (const group of bySession.values()) {
      const session = learn(tables, group)
      if (!session.dropped) appendToSession(tables, writer, session, group)
    }
    if (writer.seq !== head) meta.set(SEQUENCE, writer.seq)
  })
}

const LINKS = ['parent', 'forkOf', 'dropped', 'unclaimed'] as const

function learn({ sessions, projects, privacy }: Tables, entries: Entry[]): Session {
  const known = sessions.ensure(entries[0]!.envelope)
  const rows = { session: (ref: SessionRef) => sessions.ensure(ref).id, project: projects.ensure }
  const { session, children } = identify(known, entries, rows)
  if (LINKS.some((link) => session[link] !== known[link])) privacy.relink(session)
  for (const child of children.map(sessions.get)) {
    if (child.parent === null) privacy.relink({ ...child, parent: session.id })
  }
  return session
}

function appendToSession(tables: Tables, writer: EventWriter, session: Session, entries: Entry[]): void {
  const { db, sessions, projects, policy } = tables
  const visibility = policy.visibilityOf(session)
  const visits = new Map<number, number>()
  const projectRows = new Map<Project, number>()

  function rowOf(project: Project): number {
    if (!projectRows.has(project)) projectRows.set(project, projects.ensure(project))
    return projectRows.get(project)!
  }

  for (const entry of entries) {
    const { places = [], marks = [], reads = [] } = entry
    const startTs = storableTime(entry.envelope.ts)
    if (!entry.excluded && modeAt(visibility.history, startTs) === 'read')
      for (const mark of reads) db.run(PRIVATE_READ, session.id, hashText(mark), startTs)
    const envelope = visibility.keep(entry)
    if (!envelope) continue

    const place = places.map(rowOf).find((id) => id !== session.project) ?? null
    const { id, elsewhere } = writer.put(session.id, envelope, place)
    for (const mark of marks) db.run('INSERT OR IGNORE INTO marks VALUES (?, ?)', mark, id)
    if (envelope.kind === 'session' && envelope.branch) session.branch = envelope.branch
    if (!countsAs('work', envelope.kind)) continue

    const ts = endOf(envelope)
    session.lastTs = Math.max(session.lastTs ?? ts, ts)
    for (const project of [session.project, elsewhere]) {
      if (project !== null) visits.set(project, Math.max(visits.get(project) ?? ts, ts))
    }
  }

  sessions.save(session)
  for (const [project, ts] of visits) db.run(VISIT, project, session.id, ts, writer.seq)
  writer.indexWords()
}
