import type { Session } from '@agent-sync/bus'
import { oneLine } from '@agent-sync/contract'
import type { Processes } from '@agent-sync/ledger'
import { runningState } from '../model/activity.ts'
import { familyIds } from '../model/family.ts'
import { LASTING_MARK, MARKED_MS } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, type Viewer } from '../model/viewer.ts'

/** Where a session's work stands. Of a visitor from another project, only what runs here is told. */
export interface Standing {
  /** What the person last asked of it. */
  request: string | null
  /** Its own and its sub-agents' commands, oldest first. An unsure one has started, and no end is known. */
  running: { command: string; startedAt: number; isUnsure: boolean }[]
  /** Its own last answer to that request, and never a sub-agent's. */
  lastWord: { text: string; isFinal: boolean; ts: number } | null
}

const TEXT_CHARS = 500
const MAX_RUNNING = 5
/** A command that is waited for is among the last, however many run side by side. */
const LAST_COMMANDS = 24

export function standingOf(
  sync: Sync,
  { events }: Viewer,
  session: Session,
  { projects, processes }: { projects: readonly number[] | undefined; processes: Processes },
): Standing {
  const sessions = familyIds(sync, session)
  const filter = { sessions, projects, kinds: ['command'], sinceTs: sync.now() - MARKED_MS } as const
  const open = events
    .search({ ...filter, limit: LAST_COMMANDS })
    .filter(({ envelope }) => envelope.status === 'running')
  const commands = [...events.marked({ marks: [LASTING_MARK] }, filter), ...open.reverse()]
  const running = commands.flatMap((event) => {
    const { envelope } = event
    const state = runningState(sync, event, processes)
    if (state === 'no' || !envelope.command) return []
    return { command: envelope.command.slice(0, TEXT_CHARS), startedAt: envelope.ts, isUnsure: state === 'unsure' }
  })
  const distinct = [...new Map(running.map((run) => [run.command, run])).values()].slice(-MAX_RUNNING)
  if (!isAtHome(session, projects)) return { request: null, running: distinct, lastWord: null }

  const request = events.requestAt(session.id, Infinity)
  const answer = events.search({ sessions: [session.id], kinds: ['answer'], sinceTs: request?.ts, limit: 1 })[0]
    ?.envelope
  return {
    request: request ? oneLine(request.text, TEXT_CHARS) : null,
    running: distinct,
    lastWord: answer ? { text: oneLine(answer.text, TEXT_CHARS), isFinal: answer.final === true, ts: answer.ts } : null,
  }
}
