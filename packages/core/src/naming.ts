import type { Session } from '@agent-sync/bus'
import { inert, oneLine } from '@agent-sync/contract'
import type { SessionRef } from '@agent-sync/contract/internal'
import { USER } from './caller.ts'
import type { Sync } from './sync.ts'

/** A UUID's first group, after any tag such as `session-`. That of version 7 is a coarse time, so it takes two. */
const ID_START = /^(?:[a-z]+-)?[0-9a-f]{8}(?=-)(?:-[0-9a-f]{4}(?=-7))?/

/** The start of a session's id that no other session's has. */
export function shortId({ bus }: Sync, sessionId: string): string {
  let length = ID_START.exec(sessionId)?.[0].length ?? sessionId.length
  for (const other of bus.sessions.neighboursOf(sessionId)) {
    while (length < sessionId.length && other.startsWith(sessionId.slice(0, length))) length++
  }
  return sessionId.slice(0, length)
}

/** Whether the session started in one of these projects. Of a visitor, only its work there may be shown. */
export function isAtHome({ project }: Session, projects: readonly number[] | undefined): boolean {
  return projects === undefined || (project !== null && projects.includes(project))
}

/** `codex 01a2d759-092f`, or `the user`. */
export function nameOf(sync: Sync, { participant, sessionId }: SessionRef): string {
  return participant === USER ? 'the user' : plain(`${participant} ${shortId(sync, sessionId)}`, 80)
}

/** Somebody else's text on one line, safe in a model's context. */
export function plain(text: string, maxChars: number): string {
  return oneLine(inert(oneLine(text, maxChars)), maxChars)
}

/** The same in quotation marks, which it cannot close. */
export function quoted(text: string, maxChars: number): string {
  return `"${plain(text, maxChars).replaceAll('"', "'")}"`
}

export function code(text: string, maxChars: number): string {
  return `\`${plain(text, maxChars).replaceAll('`', "'")}\``
}

/** `a, b +3 more`: as many items as fit, and at least one. */
export function listWithin(items: readonly string[], maxChars: number): string {
  const shown = Math.max(1, countWithin(items, maxChars + 2, 2))
  return items.slice(0, shown).join(', ') + (shown < items.length ? ` +${items.length - shown} more` : '')
}

/** How many of the first items fit, when each takes `gapChars` more than its own length. */
export function countWithin(items: readonly string[], maxChars: number, gapChars = 1): number {
  let length = 0
  for (const [index, item] of items.entries()) {
    length += item.length + gapChars
    if (length > maxChars) return index
  }
  return items.length
}
