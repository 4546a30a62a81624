import { asNumber, asObject, asString } from '@agent-sync/contract'
import type { Caller } from '@agent-sync/core'
import type { CommandAnswer, Status } from './channel.ts'
import { PARTICIPANT } from './host/caller.ts'
import type { Parts } from './parts.ts'

type ChatCaller = Caller & { sessionId: string }

/** Shared with `/sync`. DSH tells a command nothing of the page's language, and draws no answer in a blank chat. */
export const pageState = { language: 'en', answers: new Map<string, CommandAnswer>() }

/** Gives a function that answers the line above the composer. */
export function serveStatus({ ctx, store }: Parts): (request: unknown) => Promise<Status> {
  const { answers } = pageState
  ctx.on('session/event', ({ id }, { type }) => {
    if (type === 'turn/start') answers.delete(id)
  })

  /** To choose another workspace, DSH swaps one blank chat for another and takes only the draft along. */
  async function carry(from: ChatCaller, to: ChatCaller): Promise<void> {
    const { mode, participants } = await store.ask('setMode', from, {})
    const answer = answers.get(from.sessionId)
    // Only a choice makes the next chat less private than it is.
    if (answer?.kind !== 'success' && mode !== 'off' && mode !== 'read') return
    await store.ask('setMode', to, { mode, participants: participants ?? [] })
    if (answer) answers.set(to.sessionId, answer)
  }

  return async (request) => {
    const { chat, language, movedFrom } = asObject(request)
    const caller = chatOf(chat)
    pageState.language = asString(language) ?? pageState.language
    if (movedFrom) await carry(chatOf(movedFrom), caller)
    // The store reports its own faults, and the refusal of a `/sync` must still be shown.
    const mode = await store.ask('setMode', caller, {}).catch(() => undefined)
    const scope = { cwd: caller.cwd, chat: caller.sessionId }
    const stops = asNumber(asObject(mode && (await store.ask('askPage', { scope, endpoint: 'stops' }))).value) ?? 0
    return { chat: mode, answer: answers.get(caller.sessionId), stops }
  }
}

function chatOf(value: unknown): ChatCaller {
  const [sessionId, cwd] = [asString(asObject(value).sessionId), asString(asObject(value).cwd)]
  if (!sessionId || !cwd) throw new Error('The request names no chat.')
  return { participant: PARTICIPANT, sessionId, cwd }
}
