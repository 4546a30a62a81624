import { type Sink, withoutOwnText } from '@agent-sync/contract'
import { inputText } from './tool-use.ts'

export function showInput(input: unknown, ts: number, sink: Sink): void {
  const text = sink.detail && inputText(input)
  if (text) sink.detail?.({ ts, kind: 'input', text })
}

export function showOutput(output: string, ts: number, sink: Sink): void {
  const text = sink.detail && withoutOwnText(output)
  if (text) sink.detail?.({ ts, kind: 'output', text })
}
