// What has become of a note, as far as it was seen.
import { hears, type Session, type StoredEvent } from '@agent-sync/bus'
import { isSameSession } from '@agent-sync/contract'
import { formatTime } from '@agent-sync/contract/internal'
import { hasPid } from '@agent-sync/workspace/processes'
import { activityOfFamily, activityText, runningState, turnsSince } from '../model/activity.ts'
import { USER } from '../model/caller.ts'
import { authorOf } from '../model/family.ts'
import { deliveryOf, isRead, LISTENER, type NoteEvent, noteId, recipientOf, repliesTo } from '../model/notes.ts'
import { HOST, processesOf } from '../model/processes.ts'
import type { Sync } from '../model/sync.ts'
import { HEARS_FROM, type Viewer } from '../model/viewer.ts'

export interface Receipt {
  /** A note for everybody is `posted` or `pinned`. Of a recipient that no longer shares, all is `unknown`. */
  state: 'posted' | 'pinned' | 'queued' | 'delivered' | 'answered' | 'resolved' | 'unknown'
  /** Why it is queued or unknown. */
  reason?: string
  /** Why it is queued, for a reader that has its own words. */
  cause?: 'for-user' | 'not-hearing' | 'not-watching' | keyof typeof ARRIVALS
  /** When it was delivered, answered or resolved. */
  at?: number | undefined
  /** The id of the first reply. */
  reply?: string
}

const LAST_CALLS = 24
const ARRIVALS = {
  'no-hooks': 'no hook of that session has run, so it may find the note only in its inbox or with agent_watch',
  'next-prompt': 'it arrives when the user next writes there',
  'next-step': "it arrives at that session's next step",
  'next-poll': 'that session is told of it when it next polls the command',
  'command-end': 'it may not arrive until that command ends',
}

export type Delay = Pick<Receipt, 'cause' | 'reason'>

/** A list of notes shares one map of `delays`, since many may wait for the same session. */
export function receiptOf(sync: Sync, viewer: Viewer, event: NoteEvent, delays = new Map<string, Delay>()): Receipt {
  const { envelope: note } = event
  if (note.resolvedAt !== undefined) return { state: 'resolved', at: note.resolvedAt }
  if (!note.to) return { state: note.pinned ? 'pinned' : 'posted' }
  const reply = repliesTo(viewer, event).find((other) => isSameSession(authorOf(sync, other), note.to!))
  if (reply) return { state: 'answered', at: reply.envelope.ts, reply: noteId(reply.envelope) }

  const recipient = recipientOf(sync, note)
  if (!recipient || recipient.hidden) return { state: 'unknown', reason: 'that session is no longer shared' }
  const delivery = deliveryOf(sync, note, recipient)
  const isLost = () => !isRead(sync, recipient, delivery) && processesOf(sync).isLive(recipient) === false
  if (delivery.stage === 'read' || (delivery.stage === 'handed' && !isLost()))
    return { state: 'delivered', at: delivery.at }
  const route = `${note.participant} ${recipient.id}`
  if (!delays.has(route)) delays.set(route, whyQueued(sync, recipient, note.participant))
  return { state: 'queued', ...delays.get(route) }
}

function whyQueued(sync: Sync, recipient: Session, sender: string): Delay {
  const { sessions, privacy } = sync.bus
  if (recipient.participant === USER) return { cause: 'for-user', reason: 'the user sees it in "agent-sync status"' }
  const mode = privacy.modeOf(recipient)
  if (!hears(mode))
    return { cause: 'not-hearing', reason: `that session is in mode "${mode}", and is told nothing until that changes` }
  if (sender !== USER && sessions.state(recipient, HEARS_FROM)?.includes(sender) === false)
    return { cause: 'not-hearing', reason: `that session does not hear from ${sender}` }
  if (!sync.settings.watch)
    return { cause: 'not-watching', reason: '"watch" is false, so it arrives only if that session calls agent_watch' }

  const activity = activityOfFamily(sync, recipient)
  const listener = sessions.state(recipient, LISTENER)
  const isListening = listener !== undefined && hasPid(listener.pid)
  const open = activity.activity === 'working' ? openCommandOf(sync, recipient) : undefined
  const command = open && (isListening || isAwaited(sync, open)) ? open : undefined
  const state = command ? `inside a command since ${formatTime(command.envelope.ts)}` : activityText(activity)
  const because = (cause: keyof typeof ARRIVALS) => ({ cause, reason: `${state}; ${ARRIVALS[cause]}` })
  if (!sessions.state(recipient, HOST)) return because('no-hooks')
  if (activity.activity !== 'working') return because('next-prompt')
  if (!command) return because('next-step')
  return because(isListening ? 'next-poll' : 'command-end')
}

/** The newest command of the session's current turn that still runs. */
export function openCommandOf(sync: Sync, session: Session): StoredEvent | undefined {
  return sync.bus.events
    .search({ sessions: [session.id], kinds: ['command'], limit: LAST_CALLS })
    .filter(({ envelope }) => envelope.status === 'running')
    .find((event) => !turnsSince(sync, event).some(({ kind }) => kind === 'turn') && runningState(sync, event) !== 'no')
}

/** A command that is polled is recorded as a background one, after which the session does nothing else. */
function isAwaited({ bus }: Sync, { id, session, envelope }: StoredEvent): boolean {
  if (envelope.kind === 'command' && !envelope.background) return true
  return bus.events.search({ sessions: [session], kinds: ['command', 'edit', 'read'], limit: 1 })[0]?.id === id
}
