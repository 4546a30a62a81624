// Notes, and how far each has got on its way to a session.
import { type Key, kindsThatAre, type Session, type StoredEvent } from '@agent-sync/bus'
import { type Envelope, type EnvelopeOf, SyncError } from '@agent-sync/contract'
import { DAY_MS, HOOK_SOURCE, quoted } from '@agent-sync/contract/internal'
import type { Sync } from './sync.ts'
import type { Viewer } from './viewer.ts'

export type Note = EnvelopeOf<'note'>
export type NoteEvent = StoredEvent<'note'>

export interface Delivery {
  /**
   * - `offered`: a hook is about to print it.
   * - `handed`: the host has it, and would lose it if it were killed now.
   * - `read`: the model has gone on since.
   */
  stage?: 'offered' | 'handed' | 'read' | undefined
  /** When it was offered or handed. */
  at?: number
  /** It has held the session back from finishing. */
  hasHeld?: true
  /** It has ended a wait, or been announced inside a command. */
  isAnnounced?: true
}

/** The hook that announces notes while a root session polls a command. */
export const LISTENER: Key<{ pid: number }> = 'listener'

const MAX_ADDRESSED = 100
/** A clock that is corrected can date a reply before its note. */
const CLOCK_CORRECTION_MS = DAY_MS

/** The random end of the note's key. */
export function noteId({ id }: Pick<Envelope, 'id'>): string {
  return id.slice(id.lastIndexOf(':') + 1)
}

/** An open note that is not between two sessions. A takeover concerns the others too. */
export function isForEverybody({ to, takesOver, resolvedAt }: Note): boolean {
  return resolvedAt === undefined && (to === undefined || takesOver !== undefined)
}

export function findNote({ events }: Viewer, id: string): NoteEvent {
  const [found] = events.notes({ keyEnd: `:${noteId({ id: id.trim() })}`, limit: 1 })
  if (found) return found
  const advice = 'agent_watch and "agent-sync status" list the open ones.'
  throw new SyncError('bad-argument', `No shared note has the id ${quoted(id, 40)}. ${advice}`)
}

export function repliesTo({ events }: Viewer, { envelope }: NoteEvent): NoteEvent[] {
  return events.notes({ replyTo: noteId(envelope), sinceTs: envelope.ts - CLOCK_CORRECTION_MS })
}

/** The open notes that wait for a reader: the pinned ones, and the latest addressed ones. Oldest first. */
export function waitingNotes(events: Viewer['events'], projects: readonly number[] | undefined): NoteEvent[] {
  const addressed = events.notes({ projects, to: 'anybody', limit: MAX_ADDRESSED })
  return [...events.notes({ projects, isPinned: true }), ...addressed].sort((a, b) => a.id - b.id)
}

export function recipientOf({ bus }: Sync, { to }: Note): Session | undefined {
  return to && bus.sessions.find(to)
}

const keyOf = (note: Note): Key<Delivery> => `note:${noteId(note)}`

export function deliveryOf(sync: Sync, note: Note, reader: Session): Delivery {
  return sync.bus.sessions.state(recipientOf(sync, note) ?? reader, keyOf(note)) ?? {}
}

export function updateDelivery(sync: Sync, note: Note, reader: Session, change: Delivery): void {
  const delivery = { ...deliveryOf(sync, note, reader), ...change }
  sync.bus.sessions.setState(recipientOf(sync, note) ?? reader, keyOf(note), delivery)
}

/** Whether the model has answered since it was handed the note. What a running script calls proves no such thing. */
export function isRead({ bus }: Sync, reader: Session, { stage, at = 0 }: Delivery): boolean {
  if (stage !== 'handed') return stage === 'read'
  const accept = (step: Envelope) =>
    step.sourceId !== HOOK_SOURCE && !('script' in step && typeof step.script === 'string')
  const kinds = kindsThatAre('action').filter((kind) => kind !== 'prompt' && kind !== 'note' && kind !== 'claim')
  return bus.allEvents.search({ sessions: [reader.id], kinds, sinceTs: at + 1, accept, limit: 1 }).length > 0
}
