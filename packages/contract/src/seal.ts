import type { Draft } from './adapter.ts'
import { namesCredential } from './credential-files.ts'
import type { Envelope, FilePatch, Kind } from './envelope.ts'
import { envelopeId, type SessionRef } from './names.ts'
import { dropOwnOutput, withoutOwnText } from './own-text.ts'
import { redact, redactTail } from './redact.ts'
import { NEAR_CHARS } from './redact/words.ts'
import { clip } from './text.ts'

/** A longer prompt, answer or command is cut. A deep read still finds the rest. */
export const MAX_TEXT_CHARS = 100_000
export const MAX_EXCERPT_CHARS = 400
/** Of each end. */
const MAX_OUTPUT_CHARS = 1000
const MAX_PATCH_CHARS = 4000
/** The later files of one edit keep only their counts. */
const MAX_PATCH_TEXTS = 16

/** Words from a fixed list, and ids, which must stay equal to what they name. */
const SAFE_FIELDS = new Set(
  [
    ['kind', 'status', 'phase', 'shell'],
    ['participant', 'sessionId', 'parentSessionId', 'childSessionId', 'forkedFrom', 'sourceId'],
    ['script', 'call', 'before', 'after', 'undoes'],
  ].flat(),
)
const EXCERPT_FIELDS = new Set(['title', 'branch', 'name', 'id'])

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
  const offset = draft.offset ?? stamp.offset
  if (offset !== undefined && !draft.late) fields.offset = offset
  for (const name in draft) {
    const value = draft[name as keyof Draft]
    if (value === undefined || name === 'key' || name === 'late' || name === 'offset' || name in fields) continue
    fields[name] = sealField(draft.kind, name, value)
  }
  return dropOwnOutput(fields as Envelope)
}

/** Every string at any depth, unless its field is listed as safe, so that a new field cannot leak. */
function sealField(kind: Kind, name: string, value: unknown): unknown {
  if (typeof value === 'string') return SAFE_FIELDS.has(name) ? value : sealString(kind, name, value)
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) {
    const items = (name === 'patches' ? value.map(showablePatch) : value).map((item) => sealField(kind, name, item))
    return name === 'paths' || name === 'removed' ? [...new Set(items as string[])].sort() : items
  }
  const fields: Record<string, unknown> = {}
  for (const [key, inner] of Object.entries(value)) if (inner !== undefined) fields[key] = sealField(kind, key, inner)
  return fields
}

function sealString(kind: Kind, name: string, text: string): string {
  if (name === 'output') return sealOutput(withoutOwnText(text))
  if (name === 'patch') return sealLines(withoutOwnText(text), MAX_PATCH_CHARS)
  const isExcerpt = EXCERPT_FIELDS.has(name) || (name === 'text' && (kind === 'tool' || kind === 'turn'))
  return sealText(text, isExcerpt ? MAX_EXCERPT_CHARS : MAX_TEXT_CHARS)
}

/** Redaction cannot know every value in a file such as `.env`. */
function showablePatch(file: FilePatch, index: number): FilePatch {
  return index < MAX_PATCH_TEXTS && !namesCredential(file.path) ? file : { ...file, patch: undefined }
}

function sealOutput(text: string): string {
  if (text.length <= 2 * MAX_OUTPUT_CHARS) return redact(text)
  const [start, end] = [sealLines(text, MAX_OUTPUT_CHARS), redactTail(text, MAX_OUTPUT_CHARS)]
  return `${start.replace(/…$/, '')}\n…\n${end.replace(/^…/, '')}`
}

/** Redacts only the lines that reach into what is kept, or that may name a secret in it. */
function sealLines(text: string, maxChars: number): string {
  const end = text.indexOf('\n', maxChars + 2 * NEAR_CHARS)
  return sealText(end === -1 ? text : `${text.slice(0, end)}\n…`, maxChars)
}

/** Longer than any secret, so one that straddles the cut is still seen whole. */
const SECRET_REACH_CHARS = 4096

function sealText(text: string, maxChars: number): string {
  const own = withoutOwnText(text)
  const reach = maxChars + SECRET_REACH_CHARS
  if (own.length <= reach) return clip(redact(own), maxChars)
  // Redaction shortens the text, which could bring a secret that the first cut broke into view.
  const safe = redact(own.slice(0, reach))
  return clip(`${safe.slice(0, -512)}${safe.slice(-512).replace(/[\w+/=.-]+$/, '')}…`, maxChars)
}

let lastFolder = ['', '']

function redactFolder(folder: string): string {
  if (folder !== lastFolder[0]) lastFolder = [folder, redact(folder)]
  return lastFolder[1]!
}
