// The one policy for what may be stored and shown, of the store and of files that are read directly.
import type { Envelope } from '@agent-sync/contract'
import type { Entry } from './append.ts'
import type { Database } from './database.ts'
import type { Key, Meta } from './meta.ts'
import { isStricter, modeAt, type ModeHistory, sharedPart, shares, type Switch, withoutEnding } from './mode-history.ts'
import { MAX_FAMILY_DEPTH, type Session, type Sessions } from './sessions.ts'
import type { Withheld } from './withheld.ts'

export const FORGOTTEN_BEFORE: Key<number> = 'forgottenBefore'

const WITH_MODES = `SELECT * FROM sessions
  WHERE participant = ? AND project = ? AND NOT unclaimed AND (id IN (SELECT session FROM modes) OR forkOf IS NOT NULL)`

/** The policy as it applies to one session. */
export interface Visibility {
  history: ModeHistory
  /** Why none of it is shown now. `unclaimed` is a sub-agent whose unknown parent may be private. */
  hiddenAs: Session['dropped'] | 'private' | 'unclaimed'
  /** Some of its context was kept out, and a title or a summary may be made from that. */
  hasSecrets: boolean
  /** Whether what it did at that time may be shown. */
  isSharedAt: (ts: number) => boolean
  /** The part of an entry that may be stored. */
  keep: (entry: Entry) => Envelope | undefined
}

/** What a file tells of its session beyond what the store knows. */
export interface FileFacts {
  /** That of its parent or its origin, as read from their own file. */
  source?: { visibility: Visibility; isParent: boolean } | undefined
  /** The switches that its prompts ask for. */
  switches?: ModeHistory
}

export function createPolicy(db: Database, meta: Meta, sessions: Sessions, withheld: Withheld) {
  function sourceOf({ parent, forkOf }: Session, depth: number): FileFacts['source'] {
    const id = depth < MAX_FAMILY_DEPTH ? (parent ?? forkOf) : null
    return id === null
      ? undefined
      : { visibility: visibilityOf(sessions.get(id), {}, depth + 1), isParent: parent !== null }
  }

  /** A sub-agent follows its parent, and a fork starts in its origin's mode, until each gets a mode of its own. */
  function historyUnder(source: FileFacts['source'], session: Session, switches: ModeHistory = []): ModeHistory {
    const own = db.all<Switch>('SELECT ts, mode FROM modes WHERE session = ? ORDER BY ts', session.id)
    const theirs = source?.visibility.history ?? []
    const inherited =
      !source || source.isParent ? theirs : [{ ts: -Infinity, mode: modeAt(theirs, session.firstTs ?? Infinity) }]
    const history = [...inherited.filter((change) => change.ts < (own[0]?.ts ?? Infinity)), ...own]
    return [...history, ...switches.filter((wanted) => isStricter(wanted, history))].sort((a, b) => a.ts - b.ts)
  }

  const historyOf = (session: Session) => historyUnder(sourceOf(session, 0), session)

  /** Whether a session of its program in its project has shared nothing at some time since it began. */
  function mayHavePrivateParent({ participant, project, firstTs }: Session): boolean {
    const sinceTs = firstTs ?? -Infinity
    return db.all<Session>(WITH_MODES, participant, project).some((other) => {
      const history = historyOf(other)
      return !shares(modeAt(history, sinceTs)) || history.some(({ ts, mode }) => ts > sinceTs && !shares(mode))
    })
  }

  function visibilityOf(session: Session, facts: FileFacts = {}, depth = 0): Visibility {
    const { source = sourceOf(session, depth) } = facts
    const history = historyUnder(source, session, facts.switches)
    const forgottenBefore = meta.get(FORGOTTEN_BEFORE) ?? -Infinity
    const parent = source?.isParent ? source.visibility : undefined
    const fate = parent?.hiddenAs === 'private' ? null : parent?.hiddenAs
    const isUnclaimed = session.unclaimed && !parent && mayHavePrivateParent(session)
    const hiddenAs =
      session.dropped ?? fate ?? (isUnclaimed ? 'unclaimed' : shares(modeAt(history, Infinity)) ? null : 'private')

    const hasWithheld = withheld.hasAny(session)
    const inheritsSecrets = source !== undefined && !parent && source.visibility.hasSecrets
    // A session that merely started in a private mode has no switch at a real time.
    const firstSecretTs = history.find(({ ts, mode }) => ts > 0 && !shares(mode))?.ts ?? (hasWithheld ? 0 : Infinity)
    const isSharedAt = (ts: number) => ts >= forgottenBefore && shares(modeAt(history, ts))

    function keep({ envelope, excluded }: Entry): Envelope | undefined {
      if (excluded || hiddenAs === 'unclaimed' || !isSharedAt(envelope.ts)) return undefined
      if (hasWithheld && withheld.has(session, envelope, 'event')) return undefined
      const mayRetell = inheritsSecrets || envelope.ts >= firstSecretTs
      if (mayRetell && envelope.kind === 'summary') return undefined
      if (mayRetell && envelope.kind === 'session' && envelope.title) return { ...envelope, title: undefined }
      return hasWithheld && withheld.has(session, envelope, 'ending')
        ? withoutEnding(envelope)
        : sharedPart(history, envelope)
    }

    const hasSecrets = inheritsSecrets || firstSecretTs < Infinity || session.dropped !== null
    return { history, hiddenAs, hasSecrets, isSharedAt, keep }
  }

  return { historyOf, mayHavePrivateParent, visibilityOf }
}
