import { statSync } from 'node:fs'
import { modeAt, type ModeHistory, type Session, sharedPart, shares } from '@agent-sync/bus'
import {
  codeOf,
  type Envelope,
  type EnvelopeOf,
  lastTime,
  messageOf,
  readSession,
  type SourceAdapter,
  SyncError,
} from '@agent-sync/contract'
import type { LineCounts } from '@agent-sync/contract/internal'
import { detectAdapter, readChunks } from '@agent-sync/follower'
import { touchesExcluded } from '../store/entries.ts'
import type { Sync } from '../sync.ts'
import { type DeepRead, gatherMatches, type Matches } from './matches.ts'

export interface SessionFile extends Matches {
  /** Those that may be shown, in the session's order. */
  envelopes: Envelope[]
  counts: LineCounts
  path: string
  adapter: SourceAdapter
  /** Its modes, and those of the sessions through which it was found. */
  histories: ModeHistory[]
}

/** Reads a session file whole, without the index, and under the same modes, exclusions and forgetting. */
export async function readSessionFile(
  sync: Sync,
  path: string,
  { deep, parent, ...known }: { adapter?: SourceAdapter; deep?: DeepRead; parent?: SessionFile } = {},
): Promise<SessionFile> {
  const matches = deep && gatherMatches(deep)
  const { adapter, envelopes, counts } = await naming(path, async () => {
    if (statSync(path).isDirectory()) throw new Error('it is a folder')
    const adapter = known.adapter ?? (await detectAdapter(sync.adapters, path))
    return { adapter, ...(await readSession(adapter, readChunks(path), { path, deep: matches })) }
  })
  const { details = [], droppedTs = -Infinity } = matches?.finish() ?? {}
  if (envelopes.length === 0) return { path, adapter, histories: [], envelopes, details: [], droppedTs, counts }

  const histories = [historyOf(sync, envelopes, parent !== undefined), ...(parent?.histories ?? [])]
  const forgottenBefore = sync.bus.privacy.forgottenBefore()
  const isShared = (ts: number) => ts >= forgottenBefore && histories.every((history) => shares(modeAt(history, ts)))
  const excluded = new Set(envelopes.filter((envelope) => touchesExcluded(sync, envelope)))
  const privateCalls = callTimes(
    envelopes.filter((envelope) => excluded.has(envelope) || !isShared(lastTime(envelope))),
    envelopes,
  )
  // What a fork has copied is its origin's, under its origin's modes.
  const startTs = envelopes.reduce((ts, envelope) => Math.min(ts, envelope.ts), Infinity)
  let shown = envelopes.filter((envelope) => isShared(envelope.ts) && !excluded.has(envelope))
  for (const history of histories) shown = shown.flatMap((envelope) => sharedPart(history, envelope) ?? [])
  return {
    path,
    adapter,
    histories,
    envelopes: shown,
    details: details.filter(({ ts }) => ts >= startTs && isShared(ts) && !privateCalls.has(ts)),
    droppedTs,
    counts,
  }
}

/**
 * The times that the details of these calls carry, which is all that ties the two together: a call's start,
 * and in code mode the start of the script that made it.
 */
export function callTimes(calls: readonly Envelope[], session: readonly Envelope[]): Set<number> {
  const times = new Set(calls.filter((envelope) => 'status' in envelope).map(({ ts }) => ts))
  if (times.size === 0) return times
  let script: EnvelopeOf<'tool'> | undefined
  for (const envelope of session.toSorted((a, b) => a.ts - b.ts)) {
    if (envelope.kind === 'tool' && envelope.script) script = envelope
    else if (script && times.has(envelope.ts) && envelope.ts <= (script.endedAt ?? Infinity)) times.add(script.ts)
  }
  return times
}

/** The files of a stored session. A host that reports live has none. */
export function filesOf(sync: Sync, session: Session): { adapter: SourceAdapter; path: string }[] {
  const adapter = sync.adapters.find(({ participant }) => participant === session.participant)
  return adapter ? sync.bus.cursors.ofSession(session, adapter.version).map(({ path }) => ({ adapter, path })) : []
}

/** The session's modes. Throws if nothing of it may be shown. */
function historyOf(sync: Sync, envelopes: readonly Envelope[], isParentKnown: boolean): ModeHistory {
  const { sessions, privacy } = sync.bus
  const first = envelopes[0]!
  const headers = envelopes.filter((envelope) => envelope.kind === 'session')
  const relative = (field: 'parentSessionId' | 'forkedFrom') => {
    const sessionId = headers.find((header) => header[field])?.[field]
    return sessionId === undefined ? undefined : sessions.find({ participant: first.participant, sessionId })
  }
  const stored = sessions.find(first)
  const parent = relative('parentSessionId')
  const fates = [stored?.dropped, parent?.dropped]
  const cwd = [...headers, ...envelopes].find((envelope) => envelope.cwd !== '')?.cwd ?? ''
  if (fates.includes('forgotten'))
    throw new SyncError('not-shared', `Session ${first.sessionId} has been forgotten, so it is not read again.`)
  if (fates.includes('excluded') || sync.isExcluded(cwd))
    throw new SyncError('not-shared', 'That session\'s project is in the "exclude" setting, so it is not shown.')

  const isUnclaimed = !isParentKnown && !stored?.parent && headers.some(({ unclaimed }) => unclaimed)
  const project = isUnclaimed ? sync.bus.projects.find(sync.disk.projectOf(cwd).key)?.id : undefined
  if (project !== undefined && privacy.mayHavePrivateParent({ ...first, project, firstTs: first.ts }))
    throw new SyncError(
      'not-shared',
      'That is a sub-agent of an unknown session, and one in its project shares nothing.',
    )

  // The file may say whose it is before the store knows.
  const history = privacy.history({
    id: stored?.id ?? 0,
    parent: stored?.parent ?? parent?.id ?? null,
    forkOf: stored?.forkOf ?? relative('forkedFrom')?.id ?? null,
    firstTs: stored?.firstTs ?? first.ts,
  })
  const mode = modeAt(history, Infinity)
  if (!shares(mode))
    throw new SyncError(
      'not-shared',
      `That session is in mode "${mode}" and shares nothing. To share it, run "agent-sync mode both --session ${first.sessionId}".`,
    )
  return history
}

async function naming<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read()
  } catch (cause) {
    if (codeOf(cause) === 'unreadable-file') throw cause
    throw new SyncError(
      'unreadable-file',
      `Cannot read ${path}: ${messageOf(cause)}. Give the session's .jsonl or .jsonl.zst file.`,
      { cause },
    )
  }
}
