import type { Envelope } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import type { Database } from './database.ts'
import { createEventWriter, type EventWriter } from './event-writer.ts'
import type { Meta } from './meta.ts'
import { modeAt, sharedPart, shares } from './mode-history.ts'
import type { Privacy } from './privacy.ts'
import type { Project, Projects } from './projects.ts'
import { endOf, storableTime } from './rows.ts'
import type { Session, Sessions } from './sessions.ts'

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
  glances?: readonly string[]
}

interface Tables {
  db: Database
  meta: Meta
  sessions: Sessions
  projects: Projects
  privacy: Privacy
}

const VISIT = `INSERT INTO visits VALUES (?, ?, ?, ?)
  ON CONFLICT DO UPDATE SET lastTs = max(lastTs, excluded.lastTs), seq = excluded.seq`
const GLANCE = 'INSERT INTO glances VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ts = max(ts, excluded.ts)'

/** Merges entries into the store. What a session's mode, `exclude` or `forget` keeps out is dropped here. */
export function append(tables: Tables, entries: readonly Entry[], parserVersion: number): void {
  const { db, meta } = tables
  if (entries.length === 0) return
  const bySession = Map.groupBy(entries, ({ envelope }) => `${envelope.participant}\n${envelope.sessionId}`)
  db.write(() => {
    const head = meta.head()
    const writer = createEventWriter(db, head, parserVersion)
    for (const group of bySession.values()) {
      const session = identify(tables, group)
      if (!session.dropped) appendToSession(tables, writer, session, group)
    }
    if (writer.seq !== head) meta.set('seq', writer.seq)
  })
}

/** Learns where a session is and whose it is. That is needed in every mode, since it decides the mode. */
function identify({ sessions, projects, privacy }: Tables, entries: Entry[]): Session {
  const session = sessions.ensure(entries[0]!.envelope)
  const { participant, sessionId, parent, forkOf, dropped } = session
  const isOther = (id: string | undefined): id is string => Boolean(id) && id !== sessionId
  const rowOf = (id: string) => sessions.ensure({ participant, sessionId: id }).id
  const children: number[] = []

  for (const { envelope, home } of entries) {
    if (home && dropped !== 'forgotten') locate(projects, session, envelope, home)
    if (envelope.kind !== 'session') continue
    if (envelope.internal && dropped !== 'forgotten') session.dropped = 'internal'
    if (isOther(envelope.parentSessionId)) session.parent = rowOf(envelope.parentSessionId)
    if (isOther(envelope.forkedFrom)) session.forkOf = rowOf(envelope.forkedFrom)
    if (isOther(envelope.childSessionId)) children.push(rowOf(envelope.childSessionId))
  }

  if (session.parent !== parent || session.forkOf !== forkOf || session.dropped !== dropped) privacy.relink(session)
  if (session.parent === null && entries.some(({ envelope }) => 'unclaimed' in envelope)) privacy.awaitParent(session)
  for (const child of children.map(sessions.get)) {
    if (child.parent === null) privacy.relink({ ...child, parent: session.id })
  }
  return session
}

/** A session lives in the folder of its earliest `session` record, and until that is read, of any record. */
function locate(projects: Projects, session: Session, envelope: Envelope, home: NonNullable<Entry['home']>): void {
  const firstTs = session.firstTs ?? Infinity
  session.firstTs = Math.min(firstTs, storableTime(envelope.ts))
  const isOpening = envelope.kind === 'session' && envelope.ts <= firstTs
  if (session.cwd !== '' && !isOpening) return
  session.cwd = envelope.cwd
  session.project = home.excluded ? null : projects.ensure(home.project)
  if (home.excluded) session.dropped ??= 'excluded'
}

function appendToSession(tables: Tables, writer: EventWriter, session: Session, entries: Entry[]): void {
  const { db, sessions, projects, privacy } = tables
  const history = privacy.history(session)
  const forgottenBefore = privacy.forgottenBefore()
  const visits = new Map<number, number>()
  const projectRows = new Map<Project, number>()

  function rowOf(project: Project): number {
    if (!projectRows.has(project)) projectRows.set(project, projects.ensure(project))
    return projectRows.get(project)!
  }

  for (const { envelope: whole, excluded, places = [], marks = [], glances = [] } of entries) {
    if (excluded || whole.ts < forgottenBefore) continue
    const mode = modeAt(history, whole.ts)
    if (mode === 'read') for (const mark of glances) db.run(GLANCE, session.id, hashText(mark), storableTime(whole.ts))
    if (!shares(mode)) continue

    const envelope = sharedPart(history, whole)!
    const place = places.map(rowOf).find((id) => id !== session.project) ?? null
    const { id, elsewhere } = writer.put(session.id, envelope, place)
    for (const mark of marks) db.run('INSERT OR IGNORE INTO marks VALUES (?, ?)', mark, id)
    if (envelope.kind === 'session' && envelope.branch) session.branch = envelope.branch
    if (!isWork(envelope)) continue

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

function isWork({ kind }: Envelope): boolean {
  return kind !== 'session' && kind !== 'usage' && kind !== 'heartbeat'
}
