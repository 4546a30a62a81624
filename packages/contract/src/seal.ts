import type { Draft } from './adapter.ts'
import type { Envelope } from './envelope.ts'
import { envelopeId, type SessionRef } from './names.ts'
import { dropOwnOutput, withoutOwnText } from './own-text.ts'
import { redact, redactTail } from './redact.ts'
import { clip } from './text.ts'

/** A longer prompt, answer or command is cut. A deep read still finds the rest. */
export const MAX_TEXT_CHARS = 100_000
export const MAX_EXCERPT_CHARS = 400
const MAX_OUTPUT_CHARS = 1000

export interface Stamp extends SessionRef {
  sourceId: string
  cwd?: string | undefined
  offset?: number
}

/** The one way from a draft to an envelope: every text is redacted, and only then cut. */
export function seal(draft: Draft, stamp: Stamp): Envelope {
  const { participant, sessionId, sourceId } = stamp
  const fields: Record<string, unknown> = {
    id: envelopeId(stamp, draft.key),
    participant,
    sessionId,
    sourceId,
    ts: draft.ts,
    cwd: redactFolder(draft.cwd ?? stamp.cwd ?? ''),
  }
  if (stamp.offset !== undefined && !draft.late) fields.offset = stamp.offset
  for (const name in draft) {
    const value = draft[name as keyof Draft]
    if (value === undefined || name === 'key' || name === 'late' || name in fields) continue
    fields[name] = sealField(draft, name, value)
  }
  return dropOwnOutput(fields as Envelope)
}

function sealField(draft: Draft, name: string, value: unknown): unknown {
  switch (name) {
    case 'text':
      return sealText(
        value as string,
        draft.kind === 'tool' || draft.kind === 'turn' ? MAX_EXCERPT_CHARS : MAX_TEXT_CHARS,
      )
    case 'command':
      return sealText(value as string, MAX_TEXT_CHARS)
    case 'title':
    case 'branch':
    case 'name':
      return sealText(value as string, MAX_EXCERPT_CHARS)
    case 'output':
      return redactTail(withoutOwnText(value as string), MAX_OUTPUT_CHARS)
    case 'paths':
    case 'removed':
      return [...new Set((value as string[]).map(redact))].sort()
    case 'items':
      return (value as { id?: string; text?: string }[]).map((item) => ({
        ...item,
        ...(item.id !== undefined && { id: sealText(item.id, MAX_EXCERPT_CHARS) }),
        ...(item.text !== undefined && { text: sealText(item.text, MAX_TEXT_CHARS) }),
      }))
    default:
      return value
  }
}

/** Longer than any secret, so one that straddles the cut is still seen whole. */
const SECRET_REACH_CHARS = 4096

function sealText(text: string, maxChars: number): string {
  const own = withoutOwnText(text)
  const reach = maxChars + SECRET_REACH_CHARS
  if (own.length <= reach) return clip(redact(own), maxChars)
  // Redaction shortens the text, which could bring a secret that the first cut broke into view.
  const safe = redact(own.slice(0, reach)).replace(/[\w+/=.-]{1,512}$/, '')
  return clip(`${safe}…`, maxChars)
}

let lastFolder = ['', '']

function redactFolder(folder: string): string {
  if (folder !== lastFolder[0]) lastFolder = [folder, redact(folder)]
  return lastFolder[1]!
}
