import { dirname } from 'node:path'
import { type FileFacts, heldAmong, type Session, type Visibility } from '@agent-sync/bus'
import {
  codeOf,
  type Envelope,
  envelopeId,
  fileName,
  messageOf,
  type SourceAdapter,
  SyncError,
} from '@agent-sync/contract'
import type { LineCounts } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { detectAdapter, findFiles, readSource, sourceExists } from '@agent-sync/follower'
import { locate } from '../ingest/entries.ts'
import { mayKeepOutput } from '../ingest/outputs.ts'
import { namesExcluded } from '../model/exclusion.ts'
import type { Sync } from '../model/sync.ts'
import { type DeepRead, gatherMatches, type Matches } from './matches.ts'
import { withWholeOutput } from './moved-output.ts'

export interface SessionFile extends Matches {
  /** Those that may be shown, in the session's order. */
  envelopes: Envelope[]
  counts: LineCounts
  path: string
  adapter: SourceAdapter
  visibility: Visibility | undefined
}

interface ReadOptions {
  adapter?: SourceAdapter
  deep?: DeepRead
  parent?: SessionFile
  /** For the person, who also sees what is held back from models. */
  showsHeld?: boolean | undefined
}

const MAX_ANCESTORS = 8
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
  { deep, parent, showsHeld, ...known }: ReadOptions = {},
): Promise<SessionFile> {
  const matches = deep && gatherMatches(deep, (detail) => withWholeOutput(path, detail))
  // A deep read has the outputs that match as details.
  const keepsOutput = deep ? () => false : mayKeepOutput
  const { adapter, envelopes, counts } = await naming(path, async () => {
    const adapter = known.adapter ?? (await detectAdapter(sync.adapters, path))
    return {
      adapter,
      ...(await readSource(adapter, { path, deep: matches, keepsOutput })),
    }
  })
  const { details = [], droppedTs = -Infinity } = matches?.finish() ?? {}
  const file = { path, adapter, droppedTs, counts }
  if (envelopes.length === 0) return { ...file, visibility: undefined, envelopes, details: [] }

  const entries = envelopes.map((envelope) => locate(sync, envelope))
  // A deep search follows a catch-up, so the store knows the modes of its sessions' relatives.
  const source = parent?.visibility
    ? { visibility: parent.visibility, isParent: true }
    : deep
      ? undefined
      : await sourceOf(sync, adapter, dirname(path), envelopes)
  const visibility = sync.bus.privacy.preview(entries, source)
  if (visibility.hiddenAs) throw new SyncError('not-shared', REFUSALS[visibility.hiddenAs])
  const held = new Set(showsHeld ? [] : heldOf(sync, envelopes))
  const heldSince = Math.min(...[...held].map(({ ts }) => ts))
  const kept = entries.map((entry) => (held.has(entry.envelope) ? undefined : visibility.keep(entry)))
  const wholeCalls = new Set(envelopes.filter((envelope, index) => envelope === kept[index]).map(({ id }) => id))
  for (const envelope of envelopes)
    if (!wholeCalls.has(envelope.id) && 'script' in envelope) wholeCalls.delete(String(envelope.script))

  // What a fork has copied is its origin's, under its origin's modes.
  const startTs = envelopes.reduce((ts, envelope) => Math.min(ts, envelope.ts), Infinity)
  // Reasoning belongs to no call. It goes with the prompt that it follows.
  const promptTimes = envelopes.flatMap(({ kind, ts, id }) =>
    kind === 'prompt' ? { ts, isShown: wholeCalls.has(id) } : [],
  )
  const isShown = ({ call, ts, text }: Detail) => {
    if (namesExcluded(sync, text, envelopes[0]!.cwd)) return false
    if (call !== undefined) return wholeCalls.has(envelopeId(envelopes[0]!, call))
    const isOfShownPrompt = promptTimes.findLast((prompt) => prompt.ts <= ts)?.isShown ?? true
    return ts >= startTs && ts < heldSince && visibility.isSharedAt(ts) && isOfShownPrompt
  }
  return {
    ...file,
    visibility,
    envelopes: kept.filter((envelope) => envelope !== undefined),
    details: details.filter(isShown),
  }
}

/** Of an event that it has, the store knows better: it also sees what hooks and sub-agents have done. */
function heldOf({ bus, now }: Sync, envelopes: Envelope[]): Envelope[] {
  const lastPrompt = envelopes.findLast(({ kind }) => kind === 'prompt')
  const isHeldInStore = (envelope: Envelope) => {
    const stored = bus.events.find(envelope)
    return stored && bus.events.byIds([stored.id]).length === 0
  }
  const held = heldAmong(envelopes, now()).filter((envelope) => isHeldInStore(envelope) !== false)
  return lastPrompt && isHeldInStore(lastPrompt) ? [...held, lastPrompt] : held
}

/** The visibility of a file's parent or origin, which may have asked for privacy in a prompt that the store has not read. */
async function sourceOf(
  sync: Sync,
  adapter: SourceAdapter,
  folder: string,
  envelopes: Envelope[],
  depth = 0,
): Promise<FileFacts['source']> {
  const header = envelopes
    .filter((envelope) => envelope.kind === 'session')
    .find((one) => one.parentSessionId ?? one.forkedFrom)
  const sessionId = header?.parentSessionId ?? header?.forkedFrom
  if (!header || sessionId === undefined || depth === MAX_ANCESTORS) return undefined
  const stored = sync.bus.sessions.find({ participant: adapter.participant, sessionId })
  const known = stored ? filesOf(sync, stored).map(({ path }) => path) : []
  const around = () => [
    ...findFiles(adapter, folder, { shallow: true }),
    ...adapter.roots(sync.machine).flatMap((root) => findFiles(adapter, root)),
  ]
  const paths = known.length > 0 ? known : around()
  const path = paths.findLast(
    (found) => (adapter.identify(found) ?? fileName(found)).includes(sessionId) && sourceExists(found),
  )
  const theirs = path === undefined ? [] : (await readSource(adapter, { path })).envelopes
  if (theirs[0]?.sessionId !== sessionId) return undefined
  const entries = theirs.map((envelope) => locate(sync, envelope))
  const visibility = sync.bus.privacy.preview(entries, await sourceOf(sync, adapter, folder, theirs, depth + 1))
  return { visibility, isParent: header.parentSessionId !== undefined }
}

/** The files of a stored session. A host that reports live has none. */
export function filesOf(sync: Sync, session: Session): { adapter: SourceAdapter; path: string }[] {
  const adapter = sync.adapters.find(({ participant }) => participant === session.participant)
  return adapter ? sync.bus.cursors.ofSession(session, adapter.version).map(({ path }) => ({ adapter, path })) : []
}

export async function naming<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read()
  } catch (cause) {
    if (codeOf(cause) === 'unreadable-file') throw cause
    throw new SyncError(
      'unreadable-file',
      `Cannot read ${path}: ${messageOf(cause)}. Give the session's .jsonl or .jsonl.zst file, or its database.`,
      { cause },
    )
  }
}
