// Reads a DSH session log, in the host and in the browser. No I/O.
import { asInput } from '@agent-sync/contract/browser'
import type { Outcome, Tokens, Work } from '../outcome.ts'
import { isCallFromCode, resultBlockOf } from './releases.ts'

export interface Block {
  type: string
  text?: string
  content?: Block[]
  isError?: boolean
}

export interface Chunk {
  type: string
  text?: string
}

/** The fields that we read, across all event types. */
export interface SessionEvent {
  type: string
  time: number
  data: {
    active?: boolean
    mode?: string
    meta?: unknown
    callId?: string
    name?: string
    arguments?: unknown
    isError?: boolean
    chunk?: Chunk
    source?: { summary?: string }
    message?: { content: Block[]; source?: { callId?: string }; toolCallId?: string; isError?: boolean }
    usage?: { inputTokens?: number; outputTokens?: number; cacheReadTokens?: number; cacheWriteTokens?: number }
    reason?: { error?: { code?: string; message: string } }
  }
}

export function textOf(blocks: readonly Block[] = []): string {
  return blocks.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n')
}

export function toolResultOf(event: SessionEvent) {
  const { message } = event.data
  const result = resultBlockOf(event)
  return {
    callId: message?.toolCallId ?? message?.source?.callId,
    failed: result?.isError === true,
    text: textOf(result?.content),
  }
}

/** The arguments of each call of `tool` that succeeded, made directly or from code mode, and ended after `since`. */
export function successfulCalls(events: readonly SessionEvent[], tool: string, since = 0): Record<string, unknown>[] {
  const calls: unknown[] = []
  const pending = new Map<string | undefined, unknown>()
  for (const event of events) {
    const { type, data, time } = event
    if (type === 'tool/call' && data.name === tool) pending.set(data.callId, data.arguments)
    if (type === 'tool/result') {
      const { callId, failed } = toolResultOf(event)
      if (pending.has(callId) && !failed && time > since) calls.push(pending.get(callId))
      pending.delete(callId)
    }
    if (isCallFromCode(event) && data.name === tool && !data.isError && time > since) calls.push(data.arguments)
  }
  return calls.map(asInput)
}

/** The delegations whose results the log holds. A fork has those of its origin too. */
export function delegationsIn(events: readonly SessionEvent[]): Work[] {
  return events.flatMap(({ type, data }) => {
    const work = type === 'tool/result' ? (data.meta as Partial<Outcome> | null | undefined)?.work : undefined
    return work?.leadSessionId ? [work] : []
  })
}

export function lastOfType(events: readonly SessionEvent[], type: string): SessionEvent['data'] | undefined {
  return events.findLast((event) => event.type === type)?.data
}

export interface Modes {
  inPlanMode: boolean
  isReadOnly: boolean
  sandboxed: boolean
}

export function modesOf(events: readonly SessionEvent[], sandboxMode: string | undefined): Modes {
  return {
    inPlanMode: lastOfType(events, 'plan/mode')?.active === true,
    isReadOnly: sandboxMode === 'read-only',
    sandboxed: sandboxMode === 'read-only' || sandboxMode === 'workspace-write',
  }
}

export function lastMessage(events: readonly SessionEvent[]): string {
  return textOf(lastOfType(events, 'assistant/message')?.message?.content)
}

export function stepsTaken(events: readonly SessionEvent[]): number {
  return events.filter(({ type }) => type === 'step/start').length
}

export function tokensUsed(events: readonly SessionEvent[]): Tokens {
  const tokens = { input: 0, cached: 0, output: 0 }
  for (const { type, data } of events) {
    if (type !== 'assistant/message') continue
    tokens.input += (data.usage?.inputTokens ?? 0) + (data.usage?.cacheWriteTokens ?? 0)
    tokens.cached += data.usage?.cacheReadTokens ?? 0
    tokens.output += data.usage?.outputTokens ?? 0
  }
  return tokens
}
