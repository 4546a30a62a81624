import type { Draft } from '@agent-sync/contract'
import { callerOf } from './host/caller.ts'
import { reasoningIn } from './host/details.ts'
import type { Session, SessionEvent } from './host/dsh.ts'
import { describeEvent } from './host/session-events.ts'
import type { Parts } from './parts.ts'

type Answer = Extract<Draft, { kind: 'answer' }>

/** Records prompts, answers, titles, todos and turns, for every session and sub-agent. */
export function followConversation({ ctx, store, diagnosis }: Parts): void {
  /** Only the end of its turn shows whether an answer was a conclusion, or was cut off. */
  const lastAnswers = new WeakMap<Session, Answer>()
  const lastPrompts = new WeakMap<Session, string>()

  function draftsOf(session: Session, event: SessionEvent): Draft[] {
    const draft = describeEvent(session, event)
    if (!draft) return []
    if (draft.kind === 'answer') lastAnswers.set(session, draft)
    if (draft.kind !== 'turn') return [draft]

    const answer = lastAnswers.get(session)
    lastAnswers.delete(session)
    const concludes = answer && answer.final === undefined && draft.phase === 'completed'
    return concludes ? [{ ...answer, final: true }, draft] : [draft]
  }

  ctx.on(
    'session/event',
    diagnosis.guard('conversation', (session, event) => {
      const drafts = draftsOf(session, event)
      diagnosis.countSeen(session.id, event.type, drafts.length > 0)
      if (drafts[0]?.kind === 'prompt') lastPrompts.set(session, drafts[0].key)
      const details = reasoningIn(event, lastPrompts.get(session))
      if (drafts.length + details.length > 0) store.record(callerOf(session), drafts, details)
    }),
  )

  // A fork starts in the mode that its origin has now, even if it is first used much later.
  ctx.on(
    'session/created',
    diagnosis.guard('conversation', (session) => {
      const caller = callerOf(session)
      if (caller.forkedFrom || caller.isOrphanFork) store.record(caller, [])
    }),
  )
}
