import type { Key, Session } from '@agent-sync/bus'
import { SyncError } from '@agent-sync/contract'
import { hasPid } from '@agent-sync/workspace/processes'
import { poll, type PollOptions } from '../../ingest/poll.ts'
import { viewerOf } from '../../ingest/register.ts'
import { type Caller, USER } from '../../model/caller.ts'
import { nameOf } from '../../model/names.ts'
import type { Sync } from '../../model/sync.ts'
import { assertHears, readViewer, type Viewer } from '../../model/viewer.ts'
import { announceNotes, markNotes, unreadNotes } from '../../news/notes.ts'
import { renderNotes } from '../../text/notes.ts'
import { watchCommand } from './command.ts'
import { watchClaim, watchReply, watchSession } from './peers.ts'
import type { Progress, WaitResult, Watch } from './watch.ts'

const WATCHES = { command: watchCommand, session: watchSession, reply: watchReply, claim: watchClaim }

/** Exactly one: a peer's command, a session, the id of a note, or a claimed path. */
export type WaitTarget = { [Kind in keyof typeof WATCHES]?: string | undefined }

export interface WaitOptions extends Partial<PollOptions> {
  /** The result is sure to reach the model, so the notes in it count as delivered. A shell's may be cut or piped away. */
  delivers?: boolean
}

/** Whose move a root session waits for, and in which process. */
const WAITING: Key<{ peer: number; pid: number }> = 'waiting'
/** How long a better record is waited for. */
const GRACE_MS = 2500
const MAX_CHAIN = 8

/** Rejects once `signal` is aborted. With no `timeoutMs`, there is no limit. */
export async function wait(
  sync: Sync,
  caller: Caller,
  target: WaitTarget,
  options: WaitOptions = {},
): Promise<WaitResult> {
  const { timeoutMs = Infinity, signal, delivers = false } = options
  const first = viewerOf(sync, caller)
  assertHears(first)
  const watch = watchFor(sync, first, target)
  const root = caller.participant !== USER && first.session?.parent === null ? first.session : undefined
  const startSeq = sync.bus.meta.head()
  let last!: Progress
  let earlySince: number | undefined

  function checkOnce(): Progress | undefined {
    const viewer = readViewer(sync, caller)
    assertHears(viewer)
    last = watch(viewer)
    if (last.outcome) {
      earlySince ??= performance.now()
      return !last.isEarly || performance.now() - earlySince >= GRACE_MS ? last : undefined
    }
    earlySince = undefined
    if (sync.unwritable) {
      const advice = 'The data folder cannot be written from here. Call agent_watch with waitFor instead.'
      throw new SyncError('store-read-only', `${last.text} ${advice}`)
    }
    const reason = root && (noteFor(sync, viewer, startSeq, delivers) ?? deadlock(sync, root, last.peer))
    return reason && { ...reason, text: `${last.text}\n${reason.text}` }
  }

  try {
    const found = (await poll(sync, checkOnce, { timeoutMs, signal })) ?? last
    if (!found.outcome) return { outcome: 'timeout', text: found.text }
    const { isEarly: _, ...result } = found
    if (result.reply && delivers) markNotes(sync, readViewer(sync, caller), [result.reply.id], 'handed')
    return result
  } finally {
    if (root && sync.bus.sessions.state(root, WAITING)) sync.bus.sessions.setState(root, WAITING, undefined)
  }
}

function watchFor(sync: Sync, viewer: Viewer, target: WaitTarget): Watch {
  const [kind, ...others] = (Object.keys(WATCHES) as (keyof WaitTarget)[]).filter((name) => target[name]?.trim())
  if (!kind || others.length > 0)
    throw new SyncError('bad-argument', 'Name exactly one thing to wait for: a command, a session, a reply or a claim.')
  return WATCHES[kind](sync, viewer, target[kind]!)
}

/** An addressed note ends a wait once, and so does what the person has since told everybody. */
function noteFor(sync: Sync, viewer: Viewer, afterSeq: number, delivers: boolean): WaitResult | undefined {
  const addressed = delivers
    ? unreadNotes(sync, viewer).filter(({ envelope }) => envelope.to)
    : announceNotes(sync, viewer)
  const fromUser = viewer.events
    .notes({ participants: [USER], projects: viewer.projects, isOpen: true, afterSeq })
    .some(({ envelope }) => !envelope.to)
  const notes = renderNotes(sync, viewer, addressed)
  if (notes && delivers) markNotes(sync, viewer, notes.ids, 'handed')
  if (notes) return { outcome: 'note', text: `The wait has ended early, because a note has come.\n${notes.text}` }
  const text = 'The wait has ended early, because the user has left a note. If it is not shown next, call agent_watch.'
  return fromUser ? { outcome: 'note', text } : undefined
}

/** Notes whom the session waits for, unless that closes a ring. */
function deadlock(sync: Sync, root: Session, peer: Session | undefined): WaitResult | undefined {
  const { sessions } = sync.bus
  if (!peer || sessions.state(root, WAITING)?.peer === peer.id) return undefined
  return sync.bus.write(() => {
    for (let next = peer, length = 0; length < MAX_CHAIN; length++) {
      const waiting = sessions.state(next, WAITING)
      if (!waiting || !hasPid(waiting.pid)) break
      if (waiting.peer === root.id) {
        const text = `${nameOf(sync, peer)} is itself waiting for this session. Go on, or send it a note.`
        return { outcome: 'deadlock', text }
      }
      next = sessions.get(waiting.peer)
    }
    sessions.setState(root, WAITING, { peer: peer.id, pid: process.pid })
    return undefined
  })
}
