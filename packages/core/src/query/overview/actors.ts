import type { Session } from '@agent-sync/bus'
import { oneLine } from '@agent-sync/contract'
import { shortId } from '../../model/names.ts'
import type { Sync } from '../../model/sync.ts'
import { isAtHome, type Viewer } from '../../model/viewer.ts'

/** A root session. A sub-agent's work counts as its root's. */
export interface Actor {
  participant: string
  sessionId: string
  shortId: string
  /** Empty for a visitor from another project. */
  title: string
  /** The person's own chat, while it shares nothing. It cannot be read. */
  isPrivate?: true
}

const TITLE_CHARS = 120

export function toActor(sync: Sync, { events, projects }: Viewer, session: Session): Actor {
  const { participant, sessionId } = session
  const title = isAtHome(session, projects) ? oneLine(events.titleOf(session) ?? '', TITLE_CHARS) : ''
  return {
    participant,
    sessionId,
    shortId: shortId(sync, sessionId),
    title,
    ...(session.hidden && { isPrivate: true }),
  }
}

export function rootOf({ bus }: Sync, session: number): Session {
  return bus.sessions.rootOf(bus.sessions.get(session))
}
