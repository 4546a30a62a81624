import { withoutOwnText } from '@agent-sync/contract'
import type { Sink } from '@agent-sync/contract/parser'
import { inputText } from './tool-use.ts'

/** A hook's refusal ends a script's output, and is no work of the agent's. */
const REFUSAL = /^Script error:\n[\w ]{1,20} blocked by PreToolUse hook/m

export function showInput(input: unknown, ts: number, sink: Sink): void {
  const text = sink.detail && inputText(input)
  if (text) sink.detail?.({ ts, kind: 'input', text })
}

export function showOutput(output: string, ts: number, sink: Sink): void {
  const text = sink.detail && withoutOwnText(output.split(REFUSAL, 1)[0]!)
  if (text) sink.detail?.({ ts, kind: 'output', text })
}
