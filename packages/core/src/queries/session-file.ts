import { statSync } from 'node:fs'
import { hasTerms, modeAt, type Session, sharedPart, shares } from '@agent-sync/bus'
import {
  codeOf,
  type Detail,
  type Envelope,
  lastTime,
  type LineCounts,
  messageOf,
  readSession,
  type SourceAdapter,
  SyncError,
  withoutOwnText,
  redact,
} from '@agent-sync/contract'
import { detectAdapter, readChunks } from '@agent-sync/follower'
import { touchesExcluded } from '../store/entries.ts'
import type { Sync } from '../sync.ts'
import { createLineFilter } from './line-filter.ts'

export interface SessionFile {
  /** Those that may be shown, in the session's order. */
  envelopes: Envelope[]
  /** The bulky texts that hold all the terms, redacted and cut to the match by `excerpt`. */
  details: Detail[]
  counts: LineCounts
}

export interface DeepRead {
  terms: readonly string[]
  excerpt: (text: string) => string
}

/** Reads a session file whole, without the index, and under the same modes, exclusions and forgetting. */
export async function readSessionFile(
  sync: Sync,
  path: string,
  { adapter, deep }: { adapter?: SourceAdapter; deep?: DeepRead } = {},
): Promise<SessionFile> {
  const details: Detail[] = []
  const collect = deep && {
    wants: createLineFilter(deep.terms),
    add: (detail: Detail) => void details.push(...matchIn(detail, deep)),
  }
  const { envelopes, counts } = await naming(path, async () => {
    if (statSync(path).isDirectory()) throw new Error('it is a folder')
    return readSession(adapter ?? (await detectAdapter(sync.adapters, path)), readChunks(path), { path, deep: collect })
  })
  const [first] = envelopes
  if (!first) return { envelopes, details: [], counts }

  const history = historyOf(sync, first, envelopes)
  const forgottenBefore = sync.bus.privacy.forgottenBefore()
  const isShared = (ts: number) => ts >= forgottenBefore && shares(modeAt(history, ts))
  const excluded = new Set(envelopes.filter((envelope) => touchesExcluded(sync, envelope)))
  // A result carries the time at which its call began, and that is all that ties the two.
  const privateCalls = new Set(
    envelopes.filter((envelope) => excluded.has(envelope) || !isShared(lastTime(envelope))).map(({ ts }) => ts),
  )
  return {
    envelopes: envelopes.flatMap((envelope) =>
      isShared(envelope.ts) && !excluded.has(envelope) ? (sharedPart(history, envelope) ?? []) : [],
    ),
    details: details.filter(({ ts }) => isShared(ts) && !privateCalls.has(ts)),
    counts,
  }
}

/** The files of a stored session. A host that reports live has none. */
export function filesOf(sync: Sync, session: Session): { adapter: SourceAdapter; path: string }[] {
  const adapter = sync.adapters.find(({ participant }) => participant === session.participant)
  return adapter ? sync.bus.cursors.ofSession(session, adapter.version).map(({ path }) => ({ adapter, path })) : []
}

/** The session's modes. Throws if nothing of it may be shown. */
function historyOf(sync: Sync, first: Envelope, envelopes: readonly Envelope[]) {
  const { sessions, privacy } = sync.bus
  const start = envelopes.filter((envelope) => envelope.kind === 'session').find(({ cwd }) => cwd !== '')
  const relative = (field: 'parentSessionId' | 'forkedFrom') => {
    const sessionId = envelopes.filter((envelope) => envelope.kind === 'session').find((envelope) => envelope[field])?.[
      field
    ]
    return sessionId === undefined ? undefined : sessions.find({ participant: first.participant, sessionId })
  }
  const stored = sessions.find(first)
  const parent = relative('parentSessionId')
  // The file may say whose it is before the store knows.
  const history = privacy.history({
    id: stored?.id ?? 0,
    parent: stored?.parent ?? parent?.id ?? null,
    forkOf: stored?.forkOf ?? relative('forkedFrom')?.id ?? null,
    firstTs: stored?.firstTs ?? first.ts,
  })

  const isForgotten = stored?.dropped === 'forgotten' || parent?.dropped === 'forgotten'
  const mode = modeAt(history, Infinity)
  if (isForgotten)
    throw new SyncError('not-shared', `Session ${first.sessionId} has been forgotten, so it is not read again.`)
  if (sync.isExcluded((start ?? first).cwd))
    throw new SyncError('not-shared', 'That session\'s project is in the "exclude" setting, so it is not shown.')
  if (!shares(mode))
    throw new SyncError(
      'not-shared',
      `That session is in mode "${mode}" and shares nothing. To share it, run "agent-sync mode both --session ${first.sessionId}".`,
    )
  return history
}

function matchIn(detail: Detail, { terms, excerpt }: DeepRead): Detail[] {
  if (!hasTerms(detail.text, terms)) return []
  // Matched again afterwards, or a search could confirm a secret letter by letter.
  const text = redact(withoutOwnText(detail.text))
  return text.trim() && hasTerms(text, terms) ? [{ ...detail, text: structuredClone(excerpt(text)) }] : []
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
