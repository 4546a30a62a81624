// The coder's session is labelled so that a person can read it, and the card can find it before there is a result.
import { oneLine } from './text.ts'

const SEPARATOR = ' · '

export function coderLabel(task: string, model: string, callId: string): string {
  return [oneLine(task, 40), model, callId].join(SEPARATOR)
}

/** The model in `label`, if it is this call's. Some providers reuse call ids, so the task must match too. */
export function modelInLabel(label: string, task: string, callId: string): string | undefined {
  const model = label.split(SEPARATOR).at(-2) ?? ''
  return label === coderLabel(task, model, callId) ? model : undefined
}
