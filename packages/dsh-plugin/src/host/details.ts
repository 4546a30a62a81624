// The bulky texts that only a deep search shows. DSH's logs are not ours to parse, so they are taken as they pass.
import { asArray, asObject, asString } from '@agent-sync/contract'
import { inputText, textOf } from '@agent-sync/contract/parser'
import type { LiveDetail } from '@agent-sync/core/session'
import type { Execution, SessionEvent, ToolResult } from './dsh.ts'
import type { Call } from './tool-calls.ts'

/** What `read` and `grep` give is the text of files, which is never kept. */
export function detailsOfCall({ kind, key, ts }: Call, execution: Execution, result: ToolResult): LiveDetail[] {
  if (kind === 'read' || execution.name === 'grep') return []
  const input = { ts, call: key, kind: 'input', text: inputText(execution.arguments) } as const
  const output = { ts, call: key, kind: 'output', text: textOf(result.content) } as const
  return kind === 'command' ? [output] : kind === 'edit' ? [input] : [input, output]
}

/** Reasoning is filed under the session's last prompt. */
export function reasoningIn(
  { type, data, time, surfaceOp = 'append' }: SessionEvent,
  promptKey: string | undefined,
): LiveDetail[] {
  if (type !== 'assistant/message' || surfaceOp !== 'append' || promptKey === undefined) return []
  return asArray(asObject(data.message).content)
    .map(asObject)
    .filter((block) => block.type === 'reasoning')
    .map((block) => ({ ts: time, call: promptKey, kind: 'reasoning', text: asString(block.text) ?? '' }))
}
