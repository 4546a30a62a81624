import type { DigestCursor } from '@agent-sync/core/internal'
import { callerOf } from './host/caller.ts'
import { isSubagent, type Message, type Session } from './host/dsh.ts'
import { createNotice } from './host/releases.ts'
import type { Parts } from './parts.ts'

const SUMMARY = 'What other agents did'
const HOLD_SUMMARY = 'A note has arrived'

/** Appends the digest to the step's own messages, so it costs no model call and keeps the prompt cache. */
export function deliverDigests({ ctx, store, diagnosis }: Parts): void {
  /** A digest counts as told once DSH has logged it. That of a cancelled step, or a late one, comes again. */
  const offered = new WeakMap<Session, { id: string; cursor: DigestCursor }>()

  async function noticeFor(session: Session, messages: Message[]): Promise<Message | undefined> {
    const atPrompt = messages.some(({ source }) => source.kind === 'user')
    const { text, cursor } = await store.digest(callerOf(session), atPrompt)
    if (cursor && !text) store.moveDigest(callerOf(session), cursor)
    if (!text) return undefined
    const notice = createNotice(session, text, SUMMARY)
    if (cursor) offered.set(session, { id: notice.id, cursor })
    return notice
  }

  ctx.on('agent/pre-step', async ({ agent: { session }, messages, step }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter' || isSubagent(session)) return decision
    // DSH ends the turn here, unless a message of ours makes it call the model.
    const isLeftEmpty = decision.messages.length === 0 && (step === 1 || messages.length > 0)
    if (isLeftEmpty) return decision
    const notice = await noticeFor(session, decision.messages).catch((error: unknown) =>
      diagnosis.fault('digest', error),
    )
    return notice ? { ...decision, messages: [...decision.messages, notice] } : decision
  })

  // The note itself comes with the step that this adds.
  ctx.on('agent/turn-stopping', async ({ agent, signal }) => {
    try {
      const hold = isSubagent(agent.session) ? undefined : await store.finishing(callerOf(agent.session))
      if (hold && !signal.aborted) agent.inject(createNotice(agent.session, hold, HOLD_SUMMARY))
    } catch (error) {
      diagnosis.fault('hold', error)
    }
  })

  ctx.on(
    'session/event',
    diagnosis.guard('digest', (session, { type, data }) => {
      if (type === 'compaction/summary') store.moveDigest(callerOf(session), undefined)
      const offer = offered.get(session)
      if (!offer || type !== 'user/message' || data.id !== offer.id) return
      offered.delete(session)
      store.moveDigest(callerOf(session), offer.cursor)
    }),
  )
}
