import { type Draft, type Envelope, seal } from '@agent-sync/contract'
import { findConflicts, type Situation } from '@agent-sync/ledger'

export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE
export const NOW = 100 * HOUR

type Fields<D = Draft> = D extends Draft ? Omit<D, 'key' | 'ts'> : never

let serial = 0

export function event(agoMs: number, fields: Fields): Envelope {
  const stamp = { participant: 'codex', sessionId: 's', sourceId: 'file', cwd: '/p' }
  return seal({ key: `${++serial}`, ts: NOW - agoMs, ...fields }, stamp)
}

export const edit = (agoMs: number, path: string, more = {}) =>
  event(agoMs, { kind: 'edit', status: 'done', paths: [`/p/${path}`], ...more })
export const read = (agoMs: number, path: string, more = {}) =>
  event(agoMs, { kind: 'read', status: 'done', paths: [`/p/${path}`], ...more })
export const started = (agoMs: number, command: string, more = {}) =>
  event(agoMs, { kind: 'command', status: 'running', command, ...more })
export const ran = (agoMs: number, command: string, tookMs = 0, more = {}) =>
  started(agoMs + tookMs, command, { status: 'done', endedAt: NOW - agoMs, exitCode: 0, ...more })
export const claimed = (path: string, more = {}) =>
  event(MINUTE, { kind: 'claim', paths: [path], expiresAt: NOW + 1, ...more })
export const turnEnd = (agoMs: number) => event(agoMs, { kind: 'turn', phase: 'completed' })

/** `intent` is a command, or an envelope. */
export function judge(intent: string | Envelope, peers: Envelope[], more: Partial<Situation> = {}): string[] {
  const windows = { nowMs: NOW, fileWindowMs: 30 * MINUTE, commandWindowMs: 30 * MINUTE }
  const envelope = typeof intent === 'string' ? started(0, intent) : intent
  return findConflicts({ intent: envelope, peers, own: [], ...windows, ...more }).map(
    ({ rule, subject }) => `${rule} ${subject}`,
  )
}
