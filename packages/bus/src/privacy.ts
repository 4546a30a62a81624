import type { Entry } from './append.ts'
import { createExcluding } from './exclusion.ts'
import { forget } from './forgetting.ts'
import { identify } from './identify.ts'
import { SCRUB_DUE } from './meta.ts'
import { type Mode, modeAt } from './mode-history.ts'
import { correctClock, eraseHeldTurns, setMode, switchesIn } from './modes.ts'
import { BLANK_SESSION, type Session } from './sessions.ts'
import type { Tables } from './tables.ts'
import { type FileFacts, FORGOTTEN_BEFORE, type Visibility } from './visibility.ts'

export type Privacy = ReturnType<typeof createPrivacy>

/** Modes, exclusion and forgetting: everything that keeps work out of the store or out of sight. */
export function createPrivacy(tables: Tables) {
  const { db, meta, sessions, projects, policy, removal, withheld } = tables
  const modeOf = (session: Session) => modeAt(policy.historyOf(session), Infinity)

  return {
    ...createExcluding(tables),
    history: policy.historyOf,
    modeOf,
    setMode: (session: Session, mode: Mode, ts: number) => setMode(tables, session, mode, ts),
    forget: (what: Parameters<typeof forget>[1]) => forget(tables, what),
    /** Nothing with an earlier record time is stored or shown. */
    forgottenBefore: () => meta.get(FORGOTTEN_BEFORE) ?? -Infinity,
    /** Finishes taking erased text off the disk. It rewrites the file, so it is not for a caller with a deadline. */
    scrubIfDue: () => removal.scrubIfDue(),
    isScrubDue: () => meta.get(SCRUB_DUE) !== undefined,
    correctClock: () => correctClock(tables),
    /** Call when the files have been read to their ends, so that a held turn is really the last. */
    eraseHeldTurns: () => eraseHeldTurns(tables),

    privateHolders: tables.holds.privateHolders,

    /** The root sessions that share nothing now. */
    privateSessions: () =>
      db
        .all<Session>(
          'SELECT * FROM sessions WHERE hidden AND dropped IS NULL AND parent IS NULL AND NOT unclaimed ORDER BY firstTs DESC',
        )
        .map((session) => ({ session, mode: modeOf(session) })),

    /** A fork whose origin is unknown is treated as one of the most private session that it could be from. */
    adoptOrphanFork(fork: Session, privateMode: Mode): void {
      if (policy.mayHavePrivateParent(fork)) setMode(tables, fork, privateMode, 0)
      const others = db.all<Session>(
        'SELECT * FROM sessions WHERE participant = ? AND project = ?',
        fork.participant,
        fork.project,
      )
      if (others.some((other) => policy.visibilityOf(other).hasSecrets)) withheld.addKey(fork.id, 'origin')
    },

    /** How the entries of one session would be treated, also if the store does not know it. Nothing is written. */
    preview(entries: readonly Entry[], source?: FileFacts['source']): Visibility {
      const { participant, sessionId } = entries[0]!.envelope
      const known = sessions.find({ participant, sessionId }) ?? { ...BLANK_SESSION, id: 0, participant, sessionId }
      const { session } = identify(known, entries, {
        session: (ref) => sessions.find(ref)?.id,
        project: ({ key }) => projects.find(key)?.id,
      })
      return policy.visibilityOf(session, { source, switches: switchesIn(entries) })
    },
  }
}
