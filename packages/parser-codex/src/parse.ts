import { asNumber, asObject, asString, asTime, type JsonObject, parseObject } from '@agent-sync/contract'
import { emitSummary, showDetail, type Sink, textOf } from '@agent-sync/contract/parser'
import { readCall, readResult, readWebSearch } from './calls.ts'
import { isIgnored, isIgnoredItem } from './ignored.ts'
import { readChanges, readCommand, readMcpCall } from './items.ts'
import { readAgentMessage, readUserMessage, emitTurn, readGoal, readTurnEnd, readUsage } from './messages.ts'
import { skim } from './skim.ts'
import type { Entry, State } from './state.ts'
import { isCopied, readFolder, readMeta, readSpawn, readTitle } from './thread.ts'

/** Chooses by each record's shape: one file can hold the records of several versions. */
export function parse(line: Buffer, state: State, sink: Sink): void {
  if (state.internal) return
  const record = skim(line, state, sink.detail !== undefined) ?? parseObject(line)
  if (!record) return sink.damaged()
  if (record.thread_name !== undefined) return readTitle(record, state, sink)

  const payload = asObject(record.payload)
  if (isIgnored(record.type, payload.type) || isIgnoredItem(asObject(payload.item).type)) return
  const previousTs = state.ts
  state.ts = asTime(record.timestamp) ?? previousTs
  if (isCopied(payload, state, state.ts - previousTs)) return

  const id = asString(payload.call_id ?? asObject(payload.item).id) ?? ''
  const entry = { id, ts: state.ts, state, sink }
  switch (record.type) {
    case 'event_msg':
      return readEvent(payload, entry)
    case 'response_item':
      return readResponseItem(payload, entry)
    case 'turn_context':
      return readFolder(payload, entry)
    case 'compacted':
      return emitSummary({ ...entry, id: String(entry.ts) }, textOf(payload.message))
    case 'session_meta':
      return readMeta(payload, entry)
    default:
      return sink.unknown(typeOf(record))
  }
}

function readResponseItem(item: JsonObject, entry: Entry): void {
  switch (item.type) {
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return readCall(item, entry)
    case 'function_call_output':
    case 'custom_tool_call_output':
      return readResult(item, entry)
    case 'web_search_call':
      return readWebSearch(item, entry)
    default:
      return entry.sink.unknown(`response_item/${typeOf(item)}`)
  }
}

function readEvent(event: JsonObject, entry: Entry): void {
  switch (event.type) {
    case 'item_completed':
      return readItem(asObject(event.item), asNumber(event.started_at_ms), entry)
    case 'token_count':
      return readUsage(event, entry)
    case 'user_message':
      entry.state.legacy = true
      // The oldest versions log injected context here too, under other kinds.
      if ((event.kind ?? 'plain') === 'plain') readUserMessage(textOf(event.message), entry)
      return
    case 'agent_message':
      return readAgentMessage(textOf(event.message), event.phase, entry)
    case 'agent_reasoning':
    case 'agent_reasoning_raw_content':
      return showDetail(entry, 'reasoning', textOf(event.text))
    case 'exec_command_end':
      return readCommand(event, undefined, entry)
    case 'patch_apply_end':
      return readChanges(event, undefined, entry)
    case 'mcp_tool_call_end':
      return readMcpCall({ ...event, ...asObject(event.invocation) }, undefined, entry)
    case 'task_started':
    case 'turn_started':
      return emitTurn({ phase: 'started' }, entry)
    case 'task_complete':
    case 'turn_complete':
      return readTurnEnd(event, entry)
    case 'turn_aborted':
      return emitTurn({ phase: 'aborted' }, entry)
    case 'thread_rolled_back':
      return emitTurn({ phase: 'undone', undo: { turns: asNumber(event.num_turns) ?? 1 } }, entry)
    case 'thread_goal_updated':
      return readGoal(event, entry)
    case 'entered_review_mode':
    case 'exited_review_mode':
      entry.state.reviewing = event.type === 'entered_review_mode'
      return
    default:
      return entry.sink.unknown(`event_msg/${typeOf(event)}`)
  }
}

function readItem(item: JsonObject, startedAt: number | undefined, entry: Entry): void {
  switch (item.type) {
    case 'CommandExecution':
      return readCommand(item, startedAt, entry)
    case 'FileChange':
      return readChanges(item, startedAt, entry)
    case 'McpToolCall':
      return readMcpCall(item, startedAt, entry)
    case 'UserMessage':
      // Migration numbers the items that it makes, and makes none for commands.
      entry.state.legacy = entry.id.startsWith('item-')
      return readUserMessage(textOf(item.content), entry)
    case 'AgentMessage':
      return readAgentMessage(textOf(item.content), item.phase, entry)
    case 'Plan':
      return readAgentMessage(textOf(item.text), 'final_answer', entry)
    case 'Reasoning':
      return showDetail(entry, 'reasoning', textOf([item.summary_text, item.raw_content]))
    case 'SubAgentActivity':
      return readSpawn(item, entry)
    case 'EnteredReviewMode':
    case 'ExitedReviewMode':
      entry.state.reviewing = item.type === 'EnteredReviewMode'
      return
    default:
      return entry.sink.unknown(`item/${typeOf(item)}`)
  }
}

function typeOf({ type }: JsonObject): string {
  return asString(type) ?? 'untyped'
}
