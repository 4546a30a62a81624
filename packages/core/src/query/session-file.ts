import { statSync } from 'node:fs'
import type { Session, Visibility } from '@agent-sync/bus'
import {
  codeOf,
  type Envelope,
  envelopeId,
  messageOf,
  readSession,
  type SourceAdapter,
  SyncError,
} from '@agent-sync/contract'
import type { LineCounts } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { detectAdapter, readChunks } from '@agent-sync/follower'
import { locate } from '../ingest/entries.ts'
import type { Sync } from '../model/sync.ts'
import { type DeepRead, gatherMatches, type Matches } from './matches.ts'

export interface SessionFile extends Matches {
  /** Those that may be shown, in the session's order. */
  envelopes: Envelope[]
  counts: LineCounts
  path: string
  adapter: SourceAdapter
  visibility: Visibility | undefined
}

const REFUSALS = {
  forgotten: 'That session has been forgotten, so it is not read again.',
  excluded: 'That session\'s project is in the "exclude" setting, so it is not shown.',
  internal: "That is a program's own housekeeping, not a session.",
  private: 'That session is private, and shares nothing.',
  unclaimed: 'That is a sub-agent of an unknown session, and one in its project shares nothing.',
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
  const file = { path, adapter, droppedTs, counts }
  if (envelopes.length === 0) return { ...file, visibility: undefined, envelopes, details: [] }

  const entries = envelopes.map((envelope) => locate(sync, envelope))
  const visibility = sync.bus.privacy.preview(entries, parent?.visibility)
  if (visibility.hiddenAs) throw new SyncError('not-shared', REFUSALS[visibility.hiddenAs])
  const kept = entries.map((entry) => visibility.keep(entry))
  const wholeCalls = new Set(envelopes.filter((envelope, index) => envelope === kept[index]).map(({ id }) => id))
  for (const envelope of envelopes)
    if (!wholeCalls.has(envelope.id) && 'script' in envelope) wholeCalls.delete(String(envelope.script))

  // What a fork has copied is its origin's, under its origin's modes.
  const startTs = envelopes.reduce((ts, envelope) => Math.min(ts, envelope.ts), Infinity)
  const isShown = ({ call, ts }: Detail) =>
    call === undefined ? ts >= startTs && visibility.isSharedAt(ts) : wholeCalls.has(envelopeId(envelopes[0]!, call))
  return {
    ...file,
    visibility,
    envelopes: kept.filter((envelope) => envelope !== undefined),
    details: details.filter(isShown),
  }
}

/** The files of a stored session. A host that reports live has none. */
export function filesOf(sync: Sync, session: Session): { adapter: SourceAdapter; path: string }[] {
  const adapter = sync.adapters.find(({ participant }) => participant === session.participant)
  return adapter ? sync.bus.cursors.ofSession(session, adapter.version).map(({ path }) => ({ adapter, path })) : []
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
