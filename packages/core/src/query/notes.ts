import { DAY_MS, type SessionRef } from '@agent-sync/contract/internal'
import { USER } from '../model/caller.ts'
import { authorOf } from '../model/family.ts'
import { nameOf } from '../model/names.ts'
import { deliveryOf, type NoteEvent, noteId, recipientOf, waitingNotes } from '../model/notes.ts'
import type { Sync } from '../model/sync.ts'
import type { Viewer } from '../model/viewer.ts'
import { type Delay, type Receipt, receiptOf } from './receipts.ts'

export interface OpenNote extends Receipt, SessionRef {
  id: string
  ts: number
  text: string
  /** The author and the recipient, as we name them. */
  from: string
  to?: string
  pinned?: true | undefined
  replyTo?: string | undefined
}

/**
 * Pinned notes, then the others, newest first: those still queued, the last day's addressed ones, and recent ones for
 * everybody. A chat is not shown what two others write to each other.
 */
export function listedNotes(sync: Sync, viewer: Viewer, { all = false } = {}): NoteEvent[] {
  const { caller, events, family } = viewer
  const own = family.map(({ id }) => id)
  const projects = all ? undefined : viewer.projects
  const recent = events.notes({ isOpen: true, projects, sinceTs: sync.now() - sync.settings.recentWindowMs })
  const here = [...waitingNotes(events, projects), ...recent.filter(({ envelope }) => !envelope.to && !envelope.pinned)]

  function isListed({ envelope: note, session }: NoteEvent): boolean {
    const recipient = recipientOf(sync, note)
    const isHeard = note.participant === USER || (viewer.participants?.includes(note.participant) ?? true)
    const isForViewer = !note.to || own.includes(recipient?.id ?? 0)
    if (caller.participant !== USER && !own.includes(session) && !(isForViewer && isHeard)) return false
    if (note.pinned || sync.now() - note.ts < (note.to ? DAY_MS : sync.settings.recentWindowMs)) return true
    if (!recipient || recipient.hidden || recipient.participant === USER) return false
    return deliveryOf(sync, note, recipient).stage === undefined
  }

  return here
    .filter(isListed)
    .sort((a, b) => Number(b.envelope.pinned ?? 0) - Number(a.envelope.pinned ?? 0) || b.id - a.id)
}

export function openNotes(sync: Sync, viewer: Viewer, { all, limit }: { all?: boolean; limit: number }) {
  const listed = listedNotes(sync, viewer, { all })
  const delays = new Map<string, Delay>()
  const notes = listed.slice(0, limit).map((event) => toOpenNote(sync, event, receiptOf(sync, viewer, event, delays)))
  return { notes, moreNotes: listed.length - notes.length }
}

function toOpenNote(sync: Sync, event: NoteEvent, receipt: Receipt): OpenNote {
  const { participant, sessionId, ts, text, to, pinned, replyTo } = event.envelope
  const names = { from: nameOf(sync, authorOf(sync, event)), ...(to && { to: nameOf(sync, to) }) }
  const note = { id: noteId(event.envelope), participant, sessionId, ts, ...names, text, pinned, replyTo }
  return { ...note, ...receipt }
}
