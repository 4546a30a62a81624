import { asNumber, asObject, asString, asTime, type JsonObject } from '@agent-sync/contract'
import { type Sink, textOf } from '@agent-sync/contract/parser'
import { readCall, readResult, readWebSearch } from './calls.ts'
import { isIgnored, isIgnoredItem } from './ignored.ts'
import { readChanges, readCommand, readMcpCall } from './items.ts'
import { emitAnswer, emitPrompt, emitTurn, readGoal, readTurnEnd, readUsage, showReasoning } from './messages.ts'
import { readRecord } from './record.ts'
import type { State } from './state.ts'
import { isCopied, readFolder, readMeta, readSpawn, readTitle } from './thread.ts'

/** Chooses by each record's shape: one file can hold the records of several versions. */
export function parse(line: Buffer, state: State, sink: Sink): void {
  if (state.internal) return
  const record = readRecord(line, state, sink.detail !== undefined)
  if (record === null) return
  if (record === undefined) return sink.damaged()
  if (record.thread_name !== undefined) return readTitle(record, state, sink)

  const payload = asObject(record.payload)
  if (isIgnored(record.type, payload.type) || isIgnoredItem(asObject(payload.item).type)) return
  const previousTs = state.ts
  state.ts = asTime(record.timestamp) ?? previousTs
  if (isCopied(payload, state, state.ts - previousTs)) return

  switch (record.type) {
    case 'event_msg':
      return readEvent(payload, state, sink)
    case 'response_item':
      return readResponseItem(payload, state, sink)
    case 'turn_context':
      return readFolder(payload, state)
    case 'session_meta':
      return readMeta(payload, state, sink)
    default:
      return sink.unknown(typeOf(record))
  }
}

function readResponseItem(item: JsonObject, state: State, sink: Sink): void {
  switch (item.type) {
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return readCall(item, state, sink)
    case 'function_call_output':
    case 'custom_tool_call_output':
      return readResult(item, state, sink)
    case 'web_search_call':
      return readWebSearch(item, state, sink)
    default:
      return sink.unknown(`response_item/${typeOf(item)}`)
  }
}

function readEvent(event: JsonObject, state: State, sink: Sink): void {
  switch (event.type) {
    case 'item_completed':
      return readItem(asObject(event.item), asNumber(event.started_at_ms), state, sink)
    case 'token_count':
      return readUsage(event, state, sink)
    case 'user_message':
      state.legacy = true
      // The oldest versions log injected context here too, under other kinds.
      if ((event.kind ?? 'plain') === 'plain') emitPrompt(textOf(event.message), state, sink)
      return
    case 'agent_message':
      return emitAnswer(textOf(event.message), event.phase, state, sink)
    case 'agent_reasoning':
    case 'agent_reasoning_raw_content':
      return showReasoning(event.text, state, sink)
    case 'exec_command_end':
      return readCommand(asString(event.call_id), event, undefined, state, sink)
    case 'patch_apply_end':
      return readChanges(asString(event.call_id), event, undefined, state, sink)
    case 'mcp_tool_call_end':
      return readMcpCall(asString(event.call_id), { ...event, ...asObject(event.invocation) }, undefined, state, sink)
    case 'task_started':
    case 'turn_started':
      return emitTurn({ phase: 'started' }, state, sink)
    case 'task_complete':
    case 'turn_complete':
      return readTurnEnd(event, state, sink)
    case 'turn_aborted':
      return emitTurn({ phase: 'aborted' }, state, sink)
    case 'thread_rolled_back':
      return emitTurn({ phase: 'undone', undo: { turns: asNumber(event.num_turns) ?? 1 } }, state, sink)
    case 'thread_goal_updated':
      return readGoal(event, state, sink)
    case 'entered_review_mode':
    case 'exited_review_mode':
      state.reviewing = event.type === 'entered_review_mode'
      return
    default:
      return sink.unknown(`event_msg/${typeOf(event)}`)
  }
}

function readItem(item: JsonObject, startedAt: number | undefined, state: State, sink: Sink): void {
  const id = asString(item.id)
  switch (item.type) {
    case 'CommandExecution':
      return readCommand(id, item, startedAt, state, sink)
    case 'FileChange':
      return readChanges(id, item, startedAt, state, sink)
    case 'McpToolCall':
      return readMcpCall(id, item, startedAt, state, sink)
    case 'UserMessage':
      // Migration numbers the items that it makes, and makes none for commands.
      state.legacy = id?.startsWith('item-') ?? false
      return emitPrompt(textOf(item.content), state, sink)
    case 'AgentMessage':
      return emitAnswer(textOf(item.content), item.phase, state, sink)
    case 'Plan':
      return emitAnswer(textOf(item.text), 'final_answer', state, sink)
    case 'Reasoning':
      return showReasoning([item.summary_text, item.raw_content], state, sink)
    case 'SubAgentActivity':
      return readSpawn(item, state, sink)
    case 'EnteredReviewMode':
    case 'ExitedReviewMode':
      state.reviewing = item.type === 'EnteredReviewMode'
      return
    default:
      return sink.unknown(`item/${typeOf(item)}`)
  }
}

function typeOf({ type }: JsonObject): string {
  return asString(type) ?? 'untyped'
}
