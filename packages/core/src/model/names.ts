import { inline, type SessionRef } from '@agent-sync/contract/internal'
import { USER } from './caller.ts'
import { isAuthorless } from './changes.ts'
import type { Sync } from './sync.ts'

/** A UUID's first group, after any tag such as `session-`. That of version 7 is a coarse time, so it takes two. */
const ID_START = /^(?:[a-z]+[-_](?:\d{1,4}-)?)?[0-9a-f]{8}(?=-)(?:-[0-9a-f]{4}(?=-7))?/

/** The start of a session's id that no other session's has. */
export function shortId({ bus }: Sync, sessionId: string): string {
  let length = ID_START.exec(sessionId)?.[0].length ?? sessionId.length
  for (const other of bus.sessions.neighboursOf(sessionId)) {
    while (length < sessionId.length && other.startsWith(sessionId.slice(0, length))) length++
  }
  return sessionId.slice(0, length)
}

/** `codex 01a2d759-092f`, or `the user`. */
export function nameOf(sync: Sync, { participant, sessionId }: SessionRef): string {
  if (isAuthorless({ participant, sessionId })) return 'an unknown author'
  return participant === USER ? 'the user' : inline(`${participant} ${shortId(sync, sessionId)}`, 80)
}
