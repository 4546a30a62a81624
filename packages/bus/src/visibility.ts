// The one policy for what may be stored and shown, of the store and of files that are read directly.
import type { Envelope } from '@agent-sync/contract'
import type { Entry } from './append.ts'
import { Database } from './database.ts'
import type { Key, Meta } from './meta.ts'
import { modeAt, type ModeHistory, sharedPart, shares } from './mode-history.ts'
import { MAX_FAMILY_DEPTH, type Session, type Sessions } from './sessions.ts'

export const FORGOTTEN_BEFORE: Key<number> = 'forgottenBefore'

const WITH_MODES = `SELECT * FROM sessions
  WHERE participant = ? AND project = ? AND (id IN (SELECT session FROM modes) OR forkOf IS NOT NULL)`

/** The policy as it applies to one session. */
export interface Visibility {
  history: ModeHistory
  /** Why none of it is shown now. `unclaimed` is a sub-agent whose unknown parent may be private. */
  hiddenAs: Session['dropped'] | 'private' | 'unclaimed'
  /** Whether what it did at that time may be shown. */
  isSharedAt(ts: number): boolean
  /** The part of an entry that may be stored. */
  keep(entry: Entry): Envelope | undefined
}

export type Policy = ReturnType<typeof createPolicy>

export function createPolicy(db: Database, meta: Meta, sessions: Sessions) {
  /** A sub-agent follows its parent, and a fork starts in its origin's mode, until each gets a mode of its own. */
  function historyOf(session: Session, parent?: Visibility, depth = 0): ModeHistory {
    const own = db.all<ModeHistory[number]>('SELECT ts, mode FROM modes WHERE session = ? ORDER BY ts', session.id)
    const source = depth < MAX_FAMILY_DEPTH ? (session.parent ?? session.forkOf) : null
    const theirs = parent?.history ?? (source === null ? [] : historyOf(sessions.get(source), undefined, depth + 1))
    const isFork = !parent && session.parent === null && source !== null
    const inherited = isFork ? [{ ts: -Infinity, mode: modeAt(theirs, session.firstTs ?? Infinity) }] : theirs
    return [...inherited.filter((change) => change.ts < (own[0]?.ts ?? Infinity)), ...own]
  }

  /** Whether a session of its program in its project has shared nothing at some time since it began. */
  function mayHavePrivateParent({ participant, project, firstTs }: Session): boolean {
    const sinceTs = firstTs ?? -Infinity
    return db.all<Session>(WITH_MODES, participant, project).some((other) => {
      const history = historyOf(other)
      return !shares(modeAt(history, sinceTs)) || history.some(({ ts, mode }) => ts > sinceTs && !shares(mode))
    })
  }

  return {
    historyOf,
    mayHavePrivateParent,

    /** `parent` is for a sub-agent's file that was found through its parent's, which the store may not know. */
    visibilityOf(this: void, session: Session, parent?: Visibility): Visibility {
      const history = historyOf(session, parent)
      const forgottenBefore = meta.get(FORGOTTEN_BEFORE) ?? -Infinity
      const dropped = session.dropped ?? (session.parent === null ? null : sessions.get(session.parent).dropped)
      const isUnclaimed = session.unclaimed && !parent && session.parent === null && mayHavePrivateParent(session)
      return {
        history,
        hiddenAs: dropped ?? (isUnclaimed ? 'unclaimed' : shares(modeAt(history, Infinity)) ? null : 'private'),
        isSharedAt: (ts) => ts >= forgottenBefore && shares(modeAt(history, ts)),
        keep: ({ envelope, excluded }) =>
          excluded || envelope.ts < forgottenBefore ? undefined : sharedPart(history, envelope),
      }
    },
  }
}
