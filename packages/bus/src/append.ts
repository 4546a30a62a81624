import { isDeepStrictEqual } from 'node:util'
import { type Envelope, hashText, lastTime, mergeEnvelopes } from '@agent-sync/contract'
import type { Database } from './database.ts'
import type { Meta } from './meta.ts'
import { modeAt, sharedPart } from './mode-history.ts'
import type { Privacy } from './privacy.ts'
import type { Project, Projects } from './projects.ts'
import { bodyOf, EVENT_COLUMNS, EVENT_JOINS, type EventRow, firstIdAt, fromRow, IDS_PER_MS, keyOf } from './rows.ts'
import type { Session, Sessions } from './sessions.ts'
import { indexedText, searchableText } from './words.ts'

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

export interface Tables {
  db: Database
  meta: Meta
  sessions: Sessions
  projects: Projects
  privacy: Privacy
}

/** What one transaction has learnt so far. */
interface Batch extends Tables {
  parserVersion: number
  seq: number
  sources: Map<string, number>
  words: Map<number, string>
}

/** Merges entries into the store. What a session's mode, `exclude` or `forget` keeps out is dropped here. */
export function append(tables: Tables, entries: readonly Entry[], parserVersion: number): void {
  const { db, meta } = tables
  if (entries.length === 0) return
  db.write(() => {
    const head = meta.head()
    const batch: Batch = { ...tables, parserVersion, seq: head, sources: new Map(), words: new Map() }
    const bySession = Map.groupBy(entries, ({ envelope }) => `${envelope.participant}\n${envelope.sessionId}`)
    for (const group of bySession.values()) appendToSession(batch, group)
    if (batch.seq !== head) meta.set('seq', batch.seq)
  })
}

function appendToSession(batch: Batch, entries: Entry[]): void {
  const { db, sessions, projects, privacy } = batch
  const session = describe(batch, entries)
  if (session.dropped) return
  const history = privacy.history(session)
  const forgottenBefore = privacy.forgottenBefore()
  const visits = new Map<number | null, number>()

  for (const entry of entries) {
    if (entry.excluded || entry.envelope.ts < forgottenBefore) continue
    const envelope = sharedPart(history, entry.envelope)
    if (!envelope) {
      if (modeAt(history, entry.envelope.ts) === 'read') keepGlances(db, session, entry)
      continue
    }
    const elsewhere = entry.places?.map((place) => projects.ensure(place)).find((id) => id !== session.project) ?? null
    const stored = store(batch, session, envelope, elsewhere)
    for (const mark of entry.marks ?? []) db.run('INSERT OR IGNORE INTO marks VALUES (?, ?)', mark, stored.id)
    if (!isWork(envelope)) continue
    const ts = lastTime(envelope)
    session.lastTs = Math.max(session.lastTs ?? ts, ts)
    for (const project of [session.project, stored.elsewhere])
      visits.set(project, Math.max(visits.get(project) ?? ts, ts))
  }

  sessions.save(session)
  for (const [project, ts] of visits) {
    if (project === null) continue
    const sql =
      'INSERT INTO visits VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET lastTs = max(lastTs, excluded.lastTs), seq = excluded.seq'
    db.run(sql, project, session.id, ts, batch.seq)
  }
  // FTS5 starts a new segment whenever a row number falls.
  for (const [id, text] of [...batch.words].sort(([a], [b]) => a - b)) {
    db.run('INSERT OR REPLACE INTO words (rowid, text) VALUES (CAST(? AS INTEGER), ?)', id, indexedText(text))
  }
  batch.words.clear()
}

/** Learns where a session is and whose it is. That is needed in every mode, since it decides the mode. */
function describe({ sessions, projects, privacy }: Tables, entries: Entry[]): Session {
  const session = sessions.ensure(entries[0]!.envelope)
  if (session.dropped === 'forgotten') return session
  const { participant, parent, forkOf, dropped } = session
  const relative = (sessionId: string) => sessions.ensure({ participant, sessionId })
  const children: Session[] = []

  for (const { envelope, home } of entries) {
    if (home && (session.cwd === '' || (envelope.kind === 'session' && envelope.ts <= (session.firstTs ?? Infinity)))) {
      session.cwd = envelope.cwd
      session.project = home.excluded ? null : projects.ensure(home.project)
      if (home.excluded) session.dropped ??= 'excluded'
    }
    if (home) session.firstTs = Math.min(session.firstTs ?? envelope.ts, envelope.ts)
    if (envelope.kind !== 'session') continue
    if (envelope.internal) session.dropped = 'internal'
    if (envelope.parentSessionId && envelope.parentSessionId !== session.sessionId)
      session.parent = relative(envelope.parentSessionId).id
    if (envelope.forkedFrom) session.forkOf = relative(envelope.forkedFrom).id
    if (envelope.childSessionId) children.push(relative(envelope.childSessionId))
    if (envelope.branch && !session.dropped) session.branch = envelope.branch
  }

  if (session.parent !== parent || session.forkOf !== forkOf || session.dropped !== dropped)
    privacy.refresh(session, true)
  for (const child of children) {
    if (child.parent === null && child.id !== session.id) privacy.refresh({ ...child, parent: session.id }, true)
  }
  return session
}

function store(
  batch: Batch,
  session: Session,
  incoming: Envelope,
  place: number | null,
): { id: number; elsewhere: number | null } {
  const { db, parserVersion } = batch
  const key = keyOf(incoming)
  const row = db.get<EventRow & { parserVersion: number }>(
    `SELECT ${EVENT_COLUMNS}, e.parserVersion FROM events e ${EVENT_JOINS} WHERE e.session = ? AND e.key = ?`,
    session.id,
    key,
  )
  if (!row) return { id: insert(batch, session, key, incoming, place), elsewhere: place }

  const known = fromRow(row).envelope
  const isReread = row.parserVersion > 0 && parserVersion > row.parserVersion
  const envelope = isReread ? incoming : mergeEnvelopes(known, incoming)
  const elsewhere = row.elsewhere ?? place
  if (isReread || elsewhere !== row.elsewhere || !isDeepStrictEqual(envelope, known)) {
    db.run(
      'UPDATE events SET kind = ?, seq = ?, ts = ?, lastTs = ?, elsewhere = ?, source = ?, parserVersion = ?, body = ? WHERE id = ?',
      envelope.kind,
      stageOf(envelope) === stageOf(known) ? row.seq : ++batch.seq,
      envelope.ts,
      lastTime(envelope),
      elsewhere,
      sourceOf(batch, envelope),
      Math.max(parserVersion, row.parserVersion),
      bodyOf(envelope),
      row.id,
    )
    const text = searchableText(envelope)
    if (text !== searchableText(known)) batch.words.set(row.id, text)
  }
  return { id: row.id, elsewhere }
}

function insert(batch: Batch, session: Session, key: string, envelope: Envelope, elsewhere: number | null): number {
  const seq = ++batch.seq
  const values = [
    session.id,
    key,
    envelope.kind,
    seq,
    envelope.ts,
    lastTime(envelope),
    elsewhere,
    sourceOf(batch, envelope),
    batch.parserVersion,
    bodyOf(envelope),
  ]
  let id = firstIdAt(envelope.ts) + (seq % IDS_PER_MS)
  while (
    batch.db.run(
      'INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING',
      id,
      ...values,
    ) === 0
  )
    id += IDS_PER_MS
  const text = searchableText(envelope)
  if (text) batch.words.set(id, text)
  return id
}

function sourceOf({ db, sources }: Batch, { sourceId }: Envelope): number {
  let id = sources.get(sourceId)
  if (id === undefined) {
    const row =
      db.get<{ id: number }>('SELECT id FROM sources WHERE name = ?', sourceId) ??
      db.get<{ id: number }>('INSERT INTO sources (name) VALUES (?) RETURNING id', sourceId)!
    sources.set(sourceId, (id = row.id))
  }
  return id
}

function keepGlances(db: Database, session: Session, { envelope, glances = [] }: Entry): void {
  for (const mark of glances) {
    db.run(
      'INSERT INTO glances VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ts = max(ts, excluded.ts)',
      session.id,
      hashText(mark),
      envelope.ts,
    )
  }
}

/** An event is news again only when this changes, not when a second record of it adds a detail. */
function stageOf(envelope: Envelope): unknown {
  if (envelope.kind === 'claim') return envelope.endedAt
  if (envelope.kind === 'answer') return envelope.final === true
  return 'status' in envelope ? envelope.status : undefined
}

function isWork({ kind }: Envelope): boolean {
  return kind !== 'session' && kind !== 'usage' && kind !== 'heartbeat'
}
