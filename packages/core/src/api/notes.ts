import { hears, type Session } from '@agent-sync/bus'
import { isSameSession, SyncError } from '@agent-sync/contract'
import { closeNote, type NoteContent, writeNote } from '../coordinate/notes.ts'
import { sessionOf, viewerOf } from '../ingest/register.ts'
import { type Caller, USER } from '../model/caller.ts'
import { authorOf } from '../model/family.ts'
import { nameOf } from '../model/names.ts'
import { findNote, noteId } from '../model/notes.ts'
import type { Sync } from '../model/sync.ts'
import { assertHears, assertShares, type Viewer } from '../model/viewer.ts'
import { findSession } from '../query/lookup.ts'
import { type Receipt, receiptOf } from '../query/receipts.ts'

export interface NoteRequest extends NoteContent {
  /** A session's id prefix or title words, a program's name for its latest session, or `user`. */
  to?: string | undefined
  /** The id of the note that this one answers. */
  replyTo?: string | undefined
}

export type SentNote = Receipt & { noted: true; id: string; to?: string }

/** Leaves a note for one session, or for all in the project. */
export function note(sync: Sync, caller: Caller, request: NoteRequest): SentNote {
  const viewer = viewerOf(sync, caller)
  assertShares(sync, viewer)
  // Finding a session, and its receipt, tell of it.
  if (request.to !== undefined) assertHears(viewer)
  const answered = request.replyTo === undefined ? undefined : findNote(viewer, request.replyTo)
  const author = answered && authorOf(sync, answered)
  const to = request.to === undefined ? undefined : recipientNamed(sync, viewer, request.to, author)
  if (to && author && !isSameSession(sync.bus.sessions.rootOf(to), author))
    throw new SyncError('bad-argument', `A reply goes to ${nameOf(sync, author)}, who wrote that note. Leave out "to".`)

  const id = writeNote(sync, viewer, request, { to, answered })
  const sent = findNote(viewer, id)
  const { to: recipient } = sent.envelope
  const isTold = !recipient || hears(viewer.mode)
  const receipt: Receipt = isTold ? receiptOf(sync, viewer, sent) : { state: 'queued' }
  return { noted: true, id, ...(recipient && { to: nameOf(sync, recipient) }), ...receipt }
}

/** Withdraws a note: from now on it reaches nobody. */
export function resolveNote(sync: Sync, caller: Caller, id: string): { resolved: string } {
  const viewer = viewerOf(sync, caller)
  const found = findNote(viewer, id)
  closeNote(sync, viewer, found)
  return { resolved: noteId(found.envelope) }
}

function recipientNamed(sync: Sync, viewer: Viewer, name: string, author: Session | undefined): Session {
  const word = name.trim().toLowerCase()
  if (author?.participant === word) return author
  if (word === USER || word === 'the user') return sessionOf(sync, { participant: USER, cwd: viewer.caller.cwd })
  return findSession(sync, viewer, name)
}
