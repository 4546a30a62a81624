import type { Session } from '@agent-sync/bus'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { type Author, toAuthor } from '../hits.ts'

/** A root session. A sub-agent's work counts as its root's. */
export interface Actor extends Author {
  /** The person's own chat, while it shares nothing. It cannot be read. */
  isPrivate?: true
}

export function toActor(sync: Sync, viewer: Viewer, session: Session): Actor {
  return { ...toAuthor(sync, viewer, session, viewer.projects), ...(session.hidden && { isPrivate: true }) }
}
