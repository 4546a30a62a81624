import { statSync } from 'node:fs'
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
import { attempt, type LineCounts } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { detectAdapter, findFiles, isSeekable, readSource, sourceExists } from '@agent-sync/follower'
import { createAbridger } from '@agent-sync/handoff'
import { locate } from '../ingest/entries.ts'
import { mayKeepOutput } from '../ingest/outputs.ts'
import { namesExcluded } from '../model/exclusion.ts'
import type { Sync } from '../model/sync.ts'
import type { DeepRead } from './deep/matcher.ts'
import { isLandmark } from './deep/outline.ts'
import { type Found, readDeeply } from './deep/read.ts'

export interface SessionFile extends Shown {
  counts: LineCounts
  path: string
  adapter: SourceAdapter
}

interface Shown {
  /** Those that may be shown, in the session's order. */
  envelopes: Envelope[]
  visibility: Visibility | undefined
}

interface ReadOptions {
  adapter?: SourceAdapter
  parent?: SessionFile
  /** For the person, who also sees what is held back from models. */
  showsHeld?: boolean | undefined
}

const MAX_ANCESTORS = 8
const LARGE_BYTES = 200_000_000
const USUAL_COMPRESSION = 5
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
  { parent, showsHeld, ...known }: ReadOptions = {},
): Promise<SessionFile> {
  announceIfLarge(sync, path)
  const { adapter, envelopes, counts } = await explainUnreadable(path, async () => {
    const adapter = known.adapter ?? (await detectAdapter(sync.adapters, path))
    return {
      adapter,
      ...(await readSource(adapter, { path, keepsOutput: mayKeepOutput, merger: createAbridger() })),
    }
  })
  const source = parent?.visibility
    ? { visibility: parent.visibility, isParent: true }
    : await sourceOf(sync, adapter, dirname(path), envelopes)
  return { path, adapter, counts, ...shownOf(sync, envelopes, showsHeld, source) }
}

/** The same for what matches in a file of a stored session. The store knows the modes of that session's relatives. */
export async function searchSessionFile(
  sync: Sync,
  { adapter, path }: Pick<SessionFile, 'adapter' | 'path'>,
  deep: DeepRead,
  showsHeld: boolean,
): Promise<Found> {
  announceIfLarge(sync, path)
  const { envelopes, details, droppedTs } = await explainUnreadable(path, () => readDeeply(sync, adapter, path, deep))
  const { envelopes: shown, visibility, heldSince } = shownOf(sync, envelopes, showsHeld)
  const unchanged = new Set(shown)
  const wholeCalls = new Set(envelopes.filter((envelope) => unchanged.has(envelope)).map(({ id }) => id))
  for (const envelope of envelopes)
    if (!wholeCalls.has(envelope.id) && 'script' in envelope) wholeCalls.delete(String(envelope.script))

  const { session } = deep
  // What a fork has copied is its origin's, under its origin's modes.
  const startTs = envelopes.reduce((ts, envelope) => Math.min(ts, envelope.ts), session.firstTs ?? Infinity)
  // Reasoning belongs to no call. It goes with the prompt that it follows.
  const prompts = envelopes.filter(({ kind }) => kind === 'prompt')
  const isShown = ({ call, ts, text }: Detail) => {
    if (!visibility || namesExcluded(sync, text, session.cwd)) return false
    if (call !== undefined) return wholeCalls.has(envelopeId(session, call))
    const prompt = prompts.findLast((earlier) => earlier.ts <= ts)
    return ts >= startTs && ts < heldSince && visibility.isSharedAt(ts) && (!prompt || wholeCalls.has(prompt.id))
  }
  return { envelopes: shown, details: details.filter(isShown), droppedTs }
}

function shownOf(
  sync: Sync,
  envelopes: Envelope[],
  showsHeld: boolean | undefined,
  source?: FileFacts['source'],
): Shown & { heldSince: number } {
  if (envelopes.length === 0) return { envelopes, visibility: undefined, heldSince: Infinity }
  const first = envelopes.find(({ cwd }) => cwd) ?? envelopes[0]
  const landmarks = envelopes.filter((envelope) => envelope === first || isLandmark(envelope))
  const entries = landmarks.map((envelope) => locate(sync, envelope))
  const visibility = sync.bus.privacy.preview(entries, source)
  if (visibility.hiddenAs) throw new SyncError('not-shared', REFUSALS[visibility.hiddenAs])
  const held = new Set(showsHeld ? [] : heldOf(sync, envelopes))
  return {
    envelopes: envelopes.flatMap((one) => (held.has(one) ? [] : (visibility.keep(locate(sync, one)) ?? []))),
    visibility,
    heldSince: Math.min(...[...held].map(({ ts }) => ts)),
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
  const paths = known.length > 0 ? known : filesAround(sync, adapter, folder)
  const path = paths.findLast(
    (found) => (adapter.identify(found) ?? fileName(found)).includes(sessionId) && sourceExists(found),
  )
  const theirs = path === undefined ? [] : (await readSource(adapter, { path, keeps: isLandmark })).envelopes
  if (theirs[0]?.sessionId !== sessionId) return undefined
  const entries = theirs.map((envelope) => locate(sync, envelope))
  const visibility = sync.bus.privacy.preview(entries, await sourceOf(sync, adapter, folder, theirs, depth + 1))
  return { visibility, isParent: header.parentSessionId !== undefined }
}

/** The program's files in this folder, and all those in its usual places. */
export function filesAround({ machine }: Sync, adapter: SourceAdapter, folder: string): string[] {
  const usual = adapter.roots(machine).flatMap((root) => findFiles(adapter, root))
  return [...findFiles(adapter, folder, { shallow: true }), ...usual]
}

/** The files of a stored session. A host that reports live has none. */
export function filesOf(sync: Sync, session: Session): { adapter: SourceAdapter; path: string }[] {
  const adapter = sync.adapters.find(({ participant }) => participant === session.participant)
  return adapter ? sync.bus.cursors.ofSession(session, adapter.version).map(({ path }) => ({ adapter, path })) : []
}

export function announceIfLarge(sync: Sync, path: string): void {
  const bytes = attempt(() => statSync(path).size) ?? 0
  if (bytes * (isSeekable(path) ? 1 : USUAL_COMPRESSION) >= LARGE_BYTES) sync.onLargeRead?.()
}

/** Turns a failure into one that names the file. */
export async function explainUnreadable<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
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
