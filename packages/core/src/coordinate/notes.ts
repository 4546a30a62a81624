import type { Session } from '@agent-sync/bus'
import { type Draft, isSameSession, SyncError } from '@agent-sync/contract'
import { newKey, record } from '../ingest/record.ts'
import { USER } from '../model/caller.ts'
import { authorOf } from '../model/family.ts'
import { type NoteEvent, noteId, updateDelivery } from '../model/notes.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { assertShares, type Viewer } from '../model/viewer.ts'
import { absolutePaths } from './targets.ts'

/** Codex cuts what a hook says at about 10,000 bytes. */
const MAX_NOTE_BYTES = 7000

export interface NoteContent {
  text?: string | undefined
  paths?: readonly string[] | undefined
  /** It reaches every later session too, until it is resolved. */
  pin?: boolean | undefined
}

/** Gives the note's id. A reply goes to the author of the note that it answers. */
export function writeNote(
  sync: Sync,
  viewer: Viewer,
  { text, paths, pin }: NoteContent,
  { to, answered }: { to?: Session | undefined; answered?: NoteEvent | undefined },
): string {
  const { caller, family } = viewer
  if (!text?.trim()) throw new SyncError('bad-argument', 'A note needs text.')
  assertShares(sync, viewer)
  const recipient = to ? sync.bus.sessions.rootOf(to) : answered && authorOf(sync, answered)
  if (recipient && recipient.id === family[0]?.id)
    throw new SyncError('bad-argument', 'That note would go to its own sender. Name another session.')
  if (recipient || pin) assertDeliverable(text)

  const draft: Draft = {
    kind: 'note',
    key: newKey(sync, 'note'),
    ts: sync.now(),
    text,
    paths: paths?.length ? absolutePaths(sync, caller, { paths }) : undefined,
    to: recipient && { participant: recipient.participant, sessionId: recipient.sessionId },
    replyTo: answered && noteId(answered.envelope),
    pinned: pin || undefined,
    // Filed in the recipient's folder, it is found from that project too.
    cwd: recipient?.cwd || undefined,
  }
  const excluded = draft.paths?.find(sync.isExcluded)
  if (excluded) throw new SyncError('not-shared', `${excluded} is in the "exclude" setting, so no note may name it.`)
  sync.bus.write(() => {
    record(sync, caller, [draft])
    if (answered && isFor(viewer, answered)) updateDelivery(sync, answered.envelope, family[0]!, { stage: 'read' })
  })
  return noteId({ id: draft.key })
}

/** A note that is addressed or pinned is passed on whole. */
export function assertDeliverable(text: string): void {
  const bytes = Buffer.byteLength(text)
  if (bytes <= MAX_NOTE_BYTES) return
  const advice = 'Shorten it, or put it in a file and name that.'
  throw new SyncError('bad-argument', `The note has ${bytes} bytes, and the limit is ${MAX_NOTE_BYTES}. ${advice}`)
}

/** From now on the note reaches nobody. A note between two sessions is theirs, or the person's, to resolve. */
export function closeNote(sync: Sync, viewer: Viewer, event: NoteEvent): void {
  const { envelope } = event
  assertWritable(sync)
  assertShares(sync, viewer)
  const isOwn = authorOf(sync, event).id === viewer.family[0]?.id || isFor(viewer, event)
  if (envelope.to && !isOwn && viewer.caller.participant !== USER)
    throw new SyncError('bad-argument', 'That note is between two others, so it is not yours to resolve.')
  if (envelope.resolvedAt === undefined) sync.bus.append([{ envelope: { ...envelope, resolvedAt: sync.now() } }])
}

function isFor({ family: [root] }: Viewer, { envelope: { to } }: NoteEvent): boolean {
  return root !== undefined && to !== undefined && isSameSession(root, to)
}
