// What a session's log says of its conversation. No I/O.
import { asArray, asObject, asString, type Draft } from '@agent-sync/contract'
import { planItems, textOf } from '@agent-sync/contract/parser'
import { isSubagent, type Session, type SessionEvent } from './dsh.ts'
import { promptBlocks } from './releases.ts'

/** Undefined for the many events that are not work, and for what plugins inject. */
export function describeEvent(session: Session, event: SessionEvent): Draft | undefined {
  const { type, data, seq, time, surfaceOp = 'append' } = event
  if (surfaceOp !== 'append') return undefined
  // After a crash, DSH numbers on from the last event that reached the disk.
  const stamp = { key: `event:${seq}:${time}`, ts: time }
  const isFromUser = asObject(data.source).kind === 'user'

  switch (type) {
    case 'user/message': {
      const text = textIn(promptBlocks(session, data))
      return text ? { ...stamp, kind: 'prompt', text, delegated: isSubagent(session) || undefined } : undefined
    }
    case 'assistant/message': {
      const { content } = asObject(data.message)
      const text = textIn(content)
      const goesOn = blocksIn(content, 'tool-call').length > 0
      return text ? { ...stamp, kind: 'answer', text, final: goesOn ? false : undefined } : undefined
    }
    case 'session/title':
      return { ...stamp, kind: 'session', title: asString(data.title), renamed: isFromUser || undefined }
    case 'todo/write':
      return { ...stamp, kind: 'plan', items: planItems(data.todos) }
    case 'turn/start':
      return { ...stamp, kind: 'turn', phase: 'started' }
    case 'turn/end':
      return { ...stamp, kind: 'turn', ...endingOf(data.reason) }
    default:
      return undefined
  }
}

function endingOf(reason: unknown): { phase: 'completed' | 'aborted' | 'failed'; text?: string } {
  const { kind, error } = asObject(reason)
  if (kind === 'completed') return { phase: 'completed' }
  if (kind === 'aborted' || kind === 'interrupted') return { phase: 'aborted' }
  return { phase: 'failed', text: asString(asObject(error).message ?? kind) }
}

/** Reasoning blocks have a `text` too. */
function textIn(content: unknown): string {
  return textOf(blocksIn(content, 'text')).trim()
}

function blocksIn(content: unknown, type: string): unknown[] {
  return asArray(content).filter((block) => asObject(block).type === type)
}
