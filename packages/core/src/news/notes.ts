// Which addressed and pinned notes a session has yet to get. None is lost: one that may not have arrived comes again.
import { hears, type Key } from '@agent-sync/bus'
import { isSameSession } from '@agent-sync/contract'
import { identify, USER } from '../model/caller.ts'
import { type Delivery, deliveryOf, isRead, type NoteEvent, noteId, updateDelivery } from '../model/notes.ts'
import type { Sync } from '../model/sync.ts'
import { othersFilter, type Viewer } from '../model/viewer.ts'

/** How often the session has been held since the person last wrote. */
const HOLDS: Key<number> = 'holds'
const MAX_HOLDS = 3
/** An offer that is not confirmed within this time was made by a hook that died. */
const OFFER_MS = 1000

interface Addressed extends NoteEvent {
  delivery: Delivery
}

/** The open notes for this session, oldest first and pinned ones last. A sub-agent gets none. */
function notesFor(sync: Sync, viewer: Viewer): Addressed[] {
  const { session, caller, mode } = viewer
  if (!session || session.parent !== null || session.dropped || caller.participant === USER || !hears(mode)) return []
  if (sync.settingsFault || sync.isExcluded(caller.cwd)) return []
  // A reply goes to whoever wrote, and some programs do not tell our tools which session that is.
  const names = [session, identify(sync, { participant: caller.participant, cwd: caller.cwd })]
  const others = othersFilter(viewer)
  const addressed = viewer.events
    .notes({ ...others, to: names.map(({ sessionId }) => sessionId) })
    .filter(({ envelope }) => names.some((name) => isSameSession(name, envelope.to!)))
  const pinned = viewer.events.notes({ ...others, projects: viewer.projects, isPinned: true })
  return [...addressed, ...pinned].map((event) => ({
    ...event,
    delivery: deliveryOf(sync, event.envelope, session),
  }))
}

/** With `isAlone`, no other hook of the session can be running, so an offer that is still open has failed. */
export function unreadNotes(sync: Sync, viewer: Viewer, { isAlone = false } = {}): Addressed[] {
  return notesFor(sync, viewer).filter(
    ({ delivery: { stage, at = 0 } }) =>
      stage === undefined || (stage === 'offered' && (isAlone || Math.abs(sync.now() - at) >= OFFER_MS)),
  )
}

export function markNotes(sync: Sync, viewer: Viewer, ids: readonly string[], stage: 'offered' | 'handed'): void {
  if (ids.length === 0) return
  const notes = notesFor(sync, viewer).filter(({ envelope }) => ids.includes(noteId(envelope)))
  update(sync, viewer, notes, { stage, at: sync.now() })
}

/** The session starts anew. What its last process may not have passed on comes again, and after a compaction each pin. */
export function requeueNotes(sync: Sync, viewer: Viewer, { isRestart = false }): void {
  const lost = notesFor(sync, viewer).filter(
    ({ envelope, delivery }) =>
      delivery.stage && ((isRestart && envelope.pinned) || !isRead(sync, viewer.session!, delivery)),
  )
  update(sync, viewer, lost, { stage: undefined })
}

/** The unread addressed notes that the session has not been pointed to. From now on it has. */
export function announceNotes(sync: Sync, viewer: Viewer, { sentBefore = Infinity } = {}): NoteEvent[] {
  const notes = unreadNotes(sync, viewer).filter(
    ({ envelope, delivery }) => envelope.to && envelope.ts < sentBefore && !delivery.isAnnounced,
  )
  update(sync, viewer, notes, { isAnnounced: true })
  return notes
}

/** The model has given its last answer, so it has read what it was handed. Says whether to hold it for a note. */
export function holdForNotes(sync: Sync, viewer: Viewer, isAwaited: () => boolean): boolean {
  const { sessions } = sync.bus
  const handed = notesFor(sync, viewer).filter(({ delivery }) => delivery.stage === 'handed')
  update(sync, viewer, handed, { stage: 'read' })

  const due = unreadNotes(sync, viewer, { isAlone: true }).filter(
    ({ envelope, delivery }) => envelope.to && !delivery.hasHeld,
  )
  if (due.length === 0) return false
  const holds = sessions.state(viewer.session!, HOLDS) ?? 0
  if (holds >= MAX_HOLDS || !isAwaited()) return false
  update(sync, viewer, due, { stage: undefined, hasHeld: true })
  sessions.setState(viewer.session!, HOLDS, holds + 1)
  return true
}

/** The person has written. */
export function allowHolds({ bus }: Sync, { session }: Viewer): void {
  if (session && bus.sessions.state(session, HOLDS)) bus.sessions.setState(session, HOLDS, undefined)
}

function update(sync: Sync, { session }: Viewer, notes: readonly NoteEvent[], change: Delivery): void {
  if (notes.length === 0) return
  sync.bus.write(() => {
    for (const { envelope } of notes) updateDelivery(sync, envelope, session!, change)
  })
}
