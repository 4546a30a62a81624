import { createHash } from 'node:crypto'

export const STEP_MS = 100
/** A fork copies at most this much, so that a builder of a huge file stays small. */
export const MAX_COPIED_RECORDS = 200
export const SYSTEM_PROMPT = 'The system prompt would be here. '.repeat(600)

let serial = 0

/** A UUIDv7 of that time. */
export function uuidAt(ms: number): string {
  const time = Math.floor(ms).toString(16).padStart(12, '0')
  return `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${(++serial).toString(16).padStart(12, '0')}`
}

/** Scattered like a provider's ids, and the same in every run. */
export function callIdAt(ms: number): string {
  return `call_${createHash('sha1').update(uuidAt(ms)).digest('hex').slice(0, 24)}`
}
