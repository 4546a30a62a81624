// Waiting for a peer's turn, its reply, or the end of its claim.
import type { Session } from '@agent-sync/bus'
import { type EnvelopeOf, isSameSession, SyncError } from '@agent-sync/contract'
import { blockQuote, code } from '@agent-sync/contract/internal'
import { findingsFor } from '../../coordinate/findings.ts'
import { withGit } from '../../coordinate/git.ts'
import { absolutePaths } from '../../coordinate/targets.ts'
import { sealAs } from '../../ingest/record.ts'
import { activityOfFamily, activityText } from '../../model/activity.ts'
import { USER } from '../../model/caller.ts'
import { authorOf } from '../../model/family.ts'
import { nameOf } from '../../model/names.ts'
import { deliveryOf, findNote, isRead, noteId, recipientOf, repliesTo, updateDelivery } from '../../model/notes.ts'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { findSession } from '../../query/lookup.ts'
import { receiptOf } from '../../query/receipts.ts'
import { renderNote } from '../../text/notes.ts'
import { receiptText } from '../../text/receipts.ts'
import { claimText } from '../../text/work-lines.ts'
import { createDeathTest, gone, NO_LONGER_SHARED, type Watch } from './watch.ts'

const ANSWER_CHARS = 2000

export function watchSession(sync: Sync, first: Viewer, name: string): Watch {
  const { sessions } = sync.bus
  const { id } = sessions.rootOf(findSession(sync, first, name))
  if (id === first.family[0]?.id) throw new SyncError('bad-argument', 'That is this session. Name another to wait for.')
  return (viewer) => {
    const peer = sessions.get(id)
    if (peer.hidden) return NO_LONGER_SHARED
    const activity = activityOfFamily(sync, peer)
    const who = nameOf(sync, peer)
    if (activity.activity === 'working') return { peer, text: `${who} is still working.` }
    if (activity.idleReason === 'no-sign-of-life') return { peer, text: `${who} has given ${activityText(activity)}.` }
    const text = `The turn of ${who} is over: ${activityText(activity)}.${lastWords(viewer, peer)}`
    // A hold can follow a last answer.
    return { outcome: activity.idleReason ? 'peer-gone' : 'finished', text, isEarly: isJustOver(sync, peer) }
  }
}

export function watchReply(sync: Sync, first: Viewer, id: string): Watch {
  const { id: row, envelope } = findNote(first, id)
  const [askedId, hasDied] = [noteId(envelope), createDeathTest(sync)]
  if (envelope.to && first.family[0] && isSameSession(envelope.to, first.family[0]))
    throw new SyncError('bad-argument', `Note ${askedId} is for this session, so the reply is yours to write.`)

  return (viewer) => {
    if (viewer.events.byIds([row]).length === 0) return NO_LONGER_SHARED
    const asked = findNote(viewer, askedId)
    const [reply] = repliesTo(viewer, asked)
    if (reply) {
      const { envelope: answer } = reply
      const { caller, session } = viewer
      if (caller.participant === USER && session && answer.to?.participant === USER && !sync.unwritable)
        updateDelivery(sync, answer, session, { stage: 'read', at: sync.now() })
      return {
        outcome: 'replied',
        text: renderNote(sync, viewer, reply),
        reply: { id: noteId(answer), text: answer.text },
      }
    }
    if (asked.envelope.resolvedAt) return { outcome: 'unanswered', text: `Note ${askedId} was resolved with no reply.` }

    const peer = recipientOf(sync, asked.envelope)
    const text = `Note ${askedId} has no reply yet. It is ${receiptText(receiptOf(sync, viewer, asked))}.`
    if (!peer) return { text }
    if (peer.hidden) return NO_LONGER_SHARED
    const hasRead = isRead(sync, peer, deliveryOf(sync, asked.envelope, peer))
    const { activity, idleReason } = activityOfFamily(sync, peer)
    if (hasRead && activity !== 'working' && !idleReason) {
      const ended = `${nameOf(sync, peer)} got note ${askedId}, and ended its turn with no reply.`
      return { outcome: 'unanswered', text: ended + lastWords(viewer, peer), isEarly: isJustOver(sync, peer) }
    }
    return hasDied(peer) ? gone(sync, peer, text) : { peer, text }
  }
}

export function watchClaim(sync: Sync, { caller }: Viewer, path: string): Watch {
  const paths = absolutePaths(sync, caller, { paths: [path] })
  const hasDied = createDeathTest(sync)
  return (viewer) => {
    const ts = sync.now()
    const intent = sealAs(sync, caller, { kind: 'claim', key: 'wait', ts, expiresAt: ts, paths })
    const held = findingsFor(sync, viewer, intent, { disk: withGit(sync.disk) }).find(({ rule }) => rule === 'claimed')
    if (!held) return { outcome: 'released', text: `No other agent claims ${code(path, 200)} now.` }
    const peer = authorOf(sync, held.event)
    const text = `${nameOf(sync, peer)} has ${claimText(held.evidence as EnvelopeOf<'claim'>, caller.cwd)}.`
    return hasDied(peer) ? gone(sync, peer, `Its claim stands, so ask the user: ${text}`) : { peer, text }
  }
}

function isJustOver(sync: Sync, { lastTs }: Session): boolean {
  return sync.now() - (lastTs ?? 0) < 2000
}

/** The session's last answer in its last turn. */
function lastWords({ events, projects }: Viewer, peer: Session): string {
  const [last] = events.search({ sessions: [peer.id], projects, kinds: ['prompt', 'answer'], limit: 1 })
  return last?.envelope.kind === 'answer' ? ` It last said:\n${blockQuote(last.envelope.text, ANSWER_CHARS).text}` : ''
}
