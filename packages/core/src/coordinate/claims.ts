import { hears, type Session, type StoredEvent } from '@agent-sync/bus'
import { type Draft, type EnvelopeOf, isWithin, pathKey, SyncError } from '@agent-sync/contract'
import { findConflicts, writtenKeys } from '@agent-sync/ledger'
import { newKey, record, sealAs } from '../ingest/record.ts'
import { sessionOf, viewerOf } from '../ingest/register.ts'
import type { Caller } from '../model/caller.ts'
import { liveClaims } from '../model/claims.ts'
import { MARKED_MS } from '../model/marks.ts'
import { noteId } from '../model/notes.ts'
import { TAKEOVERS } from '../model/peers.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { assertShares } from '../model/viewer.ts'
import { type Finding, findingsFor } from './findings.ts'
import { withGit } from './git.ts'
import { absolutePaths, assertTargets, type Targets } from './targets.ts'

type Claim = EnvelopeOf<'claim'>

const DEFAULT_CLAIM_MINUTES = 30
export const MAX_CLAIM_MINUTES = MARKED_MS / 60_000

export interface ClaimRequest extends Targets {
  text?: string
  minutes?: number
  force?: boolean
}

/** All of the targets or none. Claiming one's own again renews it. */
export function makeClaim(
  sync: Sync,
  caller: Caller,
  request: ClaimRequest,
): { claimed: string[]; expiresAt: number; conflicts: Finding[] } {
  const { command, text, minutes = DEFAULT_CLAIM_MINUTES, force } = request
  assertTargets('claim', request)
  assertWritable(sync)
  if (!(minutes > 0 && minutes <= MAX_CLAIM_MINUTES)) {
    throw new SyncError(
      'bad-argument',
      `A claim cannot last ${minutes} minutes. Give more than 0 and at most ${MAX_CLAIM_MINUTES}.`,
    )
  }
  const ts = sync.now()
  const expiresAt = ts + Math.round(minutes * 60_000)
  const paths = [...new Set(absolutePaths(sync, caller, request))]
  const broad = paths.find((path) => sync.disk.isBroad(pathKey(path)))
  if (broad)
    throw new SyncError(
      'bad-argument',
      `${broad} holds many projects, so it cannot be claimed. Name files or folders in one.`,
    )
  const targets = paths.map((path) => ({ paths: [path] }))
  const drafts = [...targets, ...(command ? [{ paths: [], command }] : [])].map((target): Draft => ({
    kind: 'claim',
    key: newKey(sync, 'claim'),
    ts,
    expiresAt,
    text,
    ...target,
  }))
  const wanted = drafts.map((draft) => sealAs(sync, caller, draft) as Claim)

  return sync.bus.write(() => {
    const viewer = viewerOf(sync, caller)
    assertShares(sync, viewer)
    const findings = wanted.flatMap((intent) => findingsFor(sync, viewer, intent, { disk: withGit(sync.disk) }))
    const conflicts = hears(viewer.mode) ? findings : []
    if (findings.length > 0 && !force) return { claimed: [], expiresAt, conflicts }

    const claimed = wanted.map(subjectOf)
    const renewed = claimsOf(sync, viewer.family).filter((own) => claimed.includes(subjectOf(own.envelope)))
    endClaims(sync, [...findings.map(({ event }) => event), ...renewed])
    record(sync, caller, drafts)
    return { claimed, expiresAt, conflicts }
  })
}

/**
 * Ends the caller's claims on or under the targets, or all of them. With `force`, it ends every claim in this
 * project that stands in the targets' way.
 */
export function release(sync: Sync, caller: Caller, request: Targets & { force?: boolean }): { released: string[] } {
  const { command, force } = request
  assertWritable(sync)
  if (force) assertTargets('release by force', request)
  const paths = absolutePaths(sync, caller, request)
  const intent = sealAs(sync, caller, { kind: 'claim', key: 'release', ts: 0, expiresAt: 0, paths, command }) as Claim
  const folders = writtenKeys(intent, sync.disk)

  function isMeant(held: Claim): boolean {
    if (paths.length === 0 && !command) return true
    const windows = { nowMs: sync.now(), fileWindowMs: 0, commandWindowMs: 0 }
    const overlaps = findConflicts({ intent, peers: [held], own: [], disk: sync.disk, ...windows }).length > 0
    if (held.command !== undefined) return overlaps || held.command === intent.command
    // Being done with one file does not give up the folder.
    const isUnder = writtenKeys(held, sync.disk).every((key) => folders.some((folder) => isWithin(folder, key)))
    return overlaps && (isUnder || force === true)
  }

  return sync.bus.write(() => {
    const { family, projects } = viewerOf(sync, caller)
    const live = force ? liveClaims(sync, { projects }) : claimsOf(sync, family)
    const claims = live.filter(({ envelope }) => isMeant(envelope))
    endClaims(sync, claims)
    return { released: claims.map(({ envelope }) => subjectOf(envelope)) }
  })
}

/** Tells the other session, moves its claims to the caller, and lets the caller past its earlier edits. */
export function takeOver(sync: Sync, caller: Caller, target: Session): { claims: string[]; note: string } {
  const { sessions } = sync.bus
  assertWritable(sync)
  return sync.bus.write(() => {
    assertShares(sync, viewerOf(sync, caller))
    const own = sessions.rootOf(sessionOf(sync, caller))
    const other = sessions.rootOf(target)
    if (own.id === other.id) throw new SyncError('bad-argument', 'That is this session. Name another one to take over.')

    const to = { participant: other.participant, sessionId: other.sessionId }
    const notice: Draft = {
      kind: 'note',
      key: newKey(sync, 'note'),
      ts: sync.now(),
      text: `Took over the work of ${other.participant} session ${other.sessionId}.`,
      takesOver: to,
      to,
      // Filed in the other session's folder, it is found from that project too.
      cwd: other.cwd || undefined,
    }
    record(sync, caller, [notice])
    return { claims: inherit(sync, caller, other), note: noteId({ id: notice.key }) }
  })
}

/** Moves a root session's claims to the caller, whose own its earlier work now is. Gives what is claimed. */
export function inherit(sync: Sync, caller: Caller, other: Session): string[] {
  const { sessions } = sync.bus
  return sync.bus.write(() => {
    const ts = sync.now()
    const own = sessions.rootOf(sessionOf(sync, caller))
    const claims = claimsOf(sync, sessions.withSubagents(other))
    const moved = claims.map(({ envelope: { paths, command, text, expiresAt, cwd } }): Draft => {
      return { kind: 'claim', key: newKey(sync, 'claim'), ts, paths, command, text, expiresAt, cwd }
    })
    endClaims(sync, claims)
    record(sync, caller, moved)
    const earlier = { ...sessions.state(other, TAKEOVERS), ...sessions.state(own, TAKEOVERS) }
    sessions.setState(own, TAKEOVERS, { ...earlier, [other.id]: ts })
    return claims.map(({ envelope }) => subjectOf(envelope))
  })
}

/** Ends that one claim, whoever holds it. For the person. */
export function releaseClaim(sync: Sync, id: number): void {
  assertWritable(sync)
  endClaims(
    sync,
    liveClaims(sync, {}).filter((claim) => claim.id === id),
  )
}

function endClaims(sync: Sync, claims: readonly StoredEvent[]): void {
  sync.bus.append(claims.map(({ envelope }) => ({ envelope: { ...(envelope as Claim), endedAt: sync.now() } })))
}

function claimsOf(sync: Sync, family: readonly Session[]): StoredEvent<'claim'>[] {
  return liveClaims(sync, { sessions: family.map(({ id }) => id) })
}

function subjectOf({ paths, command }: Claim): string {
  return command ?? paths[0] ?? ''
}
