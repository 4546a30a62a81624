import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, type Draft, type EnvelopeOf, formatTime, isWithin, SyncError } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { assertShares, type Caller, sessionOf, viewerOf } from '../caller.ts'
import { code, listWithin, plain } from '../naming.ts'
import { type Takeovers, TAKEOVERS_PREFERENCE } from '../peers.ts'
import { MARKED_MS } from '../store/marks.ts'
import { newKey, record, sealAs } from '../store/record.ts'
import { assertWritable, type Sync } from '../sync.ts'
import { absolutePaths, assertTargets, type Targets } from './check.ts'
import { type Evidence, explain, toEvidence } from './evidence.ts'
import { findingsFor, liveClaims } from './findings.ts'

export const DEFAULT_CLAIM_MINUTES = 30
export const MAX_CLAIM_MINUTES = MARKED_MS / 60_000

export interface ClaimResult {
  /** Empty when peers' claims stood in the way. */
  claimed: string[]
  expiresAt: number
  /** Peers' claims that stood in the way or, with `force`, were taken. */
  conflicts: Evidence[]
}

export function note(
  sync: Sync,
  caller: Caller,
  { text, paths }: { text?: string; paths?: readonly string[] },
): { noted: true } {
  if (!text?.trim()) throw new SyncError('bad-argument', 'A note needs text.')
  assertShares(sync, viewerOf(sync, caller))
  const about = paths?.length ? absolutePaths(sync, caller, { paths }) : undefined
  record(sync, caller, [{ kind: 'note', key: newKey(sync, 'note'), ts: sync.now(), text, paths: about }])
  return { noted: true }
}

/** All of the targets or none. Claiming one's own again renews it. */
export function claim(
  sync: Sync,
  caller: Caller,
  request: Targets & { text?: string; minutes?: number; force?: boolean },
): ClaimResult {
  const { command, text, minutes = DEFAULT_CLAIM_MINUTES, force } = request
  assertTargets('claim', request)
  assertWritable(sync)
  if (!(minutes > 0 && minutes <= MAX_CLAIM_MINUTES)) {
    throw new SyncError(
      'bad-argument',
      `A claim cannot last ${minutes} minutes. Give more than 0 and at most ${MAX_CLAIM_MINUTES}.`,
    )
  }
  const expiresAt = sync.now() + Math.round(minutes * 60_000)
  const targets = [
    ...absolutePaths(sync, caller, request).map((path) => ({ paths: [path] })),
    ...(command ? [{ paths: [], command }] : []),
  ]
  const drafts = targets.map((target) => ({
    kind: 'claim' as const,
    key: newKey(sync, 'claim'),
    ts: sync.now(),
    expiresAt,
    text,
    ...target,
  }))

  return sync.bus.write(() => {
    const viewer = viewerOf(sync, caller)
    assertShares(sync, viewer)
    const findings = drafts.flatMap((draft) =>
      findingsFor(sync, viewer, sealAs(sync, caller, draft), { disk: sync.disk }),
    )
    const conflicts = findings.map((finding) => toEvidence(sync, viewer, finding))
    if (findings.length > 0 && !force) return { claimed: [], expiresAt, conflicts }

    const claimed = drafts.map((draft) => subjectOf(sealAs(sync, caller, draft) as EnvelopeOf<'claim'>))
    const renewed = liveClaims(sync, { sessions: viewer.family.map(({ id }) => id) }).filter((own) =>
      claimed.includes(subjectOf(claimOf(own))),
    )
    endClaims(sync, [...findings.map(({ event }) => event), ...renewed])
    record(sync, caller, drafts)
    return { claimed, expiresAt, conflicts }
  })
}

/** Ends the caller's claims on or under the targets, or all of them. With `force`, anybody's in this project. */
export function release(sync: Sync, caller: Caller, request: Targets & { force?: boolean }): { released: string[] } {
  assertWritable(sync)
  if (request.force) assertTargets('release by force', request)
  const wanted = footprintOf(
    sealAs(sync, caller, {
      kind: 'claim',
      key: 'release',
      ts: 0,
      expiresAt: 0,
      paths: absolutePaths(sync, caller, request),
      command: request.command,
    }),
    sync.disk,
  )
  const isWanted = ({ envelope }: StoredEvent) => {
    if (!request.paths?.length && !request.command) return true
    const { writes, runs } = footprintOf(envelope, sync.disk)
    return (
      writes.some((key) => wanted.writes.some((folder) => isWithin(folder, key))) ||
      runs.some((run) => wanted.runs.includes(run)) ||
      (request.command !== undefined && 'command' in envelope && envelope.command === request.command)
    )
  }
  return sync.bus.write(() => {
    const { family, projects } = viewerOf(sync, caller)
    const claims = liveClaims(sync, request.force ? { projects } : { sessions: family.map(({ id }) => id) }).filter(
      isWanted,
    )
    endClaims(sync, claims)
    return { released: claims.map((event) => subjectOf(claimOf(event))) }
  })
}

/** Tells the other session, moves its claims to the caller, and lets the caller past its earlier edits. */
export function takeOver(sync: Sync, caller: Caller, target: Session): { claims: string[] } {
  const { bus } = sync
  assertWritable(sync)
  return bus.write(() => {
    const viewer = viewerOf(sync, caller)
    assertShares(sync, viewer)
    const own = bus.sessions.rootOf(sessionOf(sync, caller))
    const other = bus.sessions.rootOf(target)
    if (own.id === other.id) throw new SyncError('bad-argument', 'That is this session. Name another one to take over.')

    const ts = sync.now()
    const claims = liveClaims(sync, { sessions: bus.sessions.withSubagents(other).map(({ id }) => id) })
    const moved = claims.map(claimOf).map(({ paths, command, text, expiresAt, cwd }): Draft => ({
      kind: 'claim',
      key: newKey(sync, 'claim'),
      ts,
      paths,
      command,
      text,
      expiresAt,
      cwd,
    }))
    const takesOver = { participant: other.participant, sessionId: other.sessionId }
    const text = `Took over the work of ${other.participant} session ${other.sessionId}.`
    endClaims(sync, claims)
    // The note is filed in the other session's folder, so that it arrives across projects too.
    record(sync, caller, [
      { kind: 'note', key: newKey(sync, 'note'), ts, text, takesOver, cwd: other.cwd || undefined },
      ...moved,
    ])
    bus.sessions.setPreference(own, TAKEOVERS_PREFERENCE, {
      ...bus.sessions.preference<Takeovers>(own, TAKEOVERS_PREFERENCE),
      [other.id]: ts,
    })
    return { claims: claims.map((event) => subjectOf(claimOf(event))) }
  })
}

export function endClaims(sync: Sync, claims: readonly StoredEvent[]): void {
  sync.bus.append(claims.map((event) => ({ envelope: { ...claimOf(event), endedAt: sync.now() } })))
}

export function renderClaim({ claimed, expiresAt, conflicts }: ClaimResult, cwd: string): string {
  if (claimed.length === 0) return `Nothing was claimed. ${explain(conflicts)} If the user says so, take it with force.`
  const taken =
    conflicts.length > 0
      ? ` Taken from ${[...new Set(conflicts.map(({ participant }) => plain(participant, 40)))].join(', ')}.`
      : ''
  return `Claimed ${listSubjects(claimed, cwd)} until ${formatTime(expiresAt)}.${taken} Release it when done.`
}

export function renderRelease({ released }: { released: string[] }, cwd: string): string {
  return released.length === 0
    ? "No live claim matches, so nothing was released. Another session's claim takes force."
    : `Released ${listSubjects(released, cwd)}.`
}

function listSubjects(subjects: string[], cwd: string): string {
  return listWithin(
    subjects.map((subject) => code(displayPath(cwd, subject), 200)),
    1000,
  )
}

function claimOf({ envelope }: StoredEvent): EnvelopeOf<'claim'> {
  return envelope as EnvelopeOf<'claim'>
}

function subjectOf({ paths, command }: EnvelopeOf<'claim'>): string {
  return command ?? paths[0] ?? ''
}
