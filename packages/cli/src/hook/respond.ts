import { runInThisContext } from 'node:vm'
import { codeOf } from '@agent-sync/contract'
import type { HookAnswer, HookEvent, Machine } from '@agent-sync/contract/host'
import { openSync } from '@agent-sync/core'
import { type AgentSession, openSession, type SessionOptions } from '@agent-sync/core/session'
import { PARTICIPANTS } from '@agent-sync/participants'

/** However late it is, the answer gets this long. */
const MIN_ANSWER_MS = 300
/** A wait for a lock or for git ends at the deadline with its own reason, so the watchdog comes a little later. */
const OVERTIME_MS = 50
/** Well within the time for which the programs wait for a hook. */
const MAX_STRETCHED_MS = 3000

const MOMENTS: Partial<Record<HookEvent['moment'], SessionOptions['moment']>> = {
  start: 'turn-start',
  prompt: 'turn-start',
  'before-call': 'before-call',
}

/** Turns one firing of a hook into calls of the session API. */
export async function respond(
  participant: string,
  event: HookEvent,
  { machine, deadline, tell }: { machine: Machine; deadline: number; tell: (answer: HookAnswer) => void },
): Promise<void> {
  const slowdown = slowdownSoFar()
  const waitMs = Math.max(MIN_ANSWER_MS, (deadline - Date.now()) / 2)
  const sync = await openSync({ ...PARTICIPANTS, machine, waitMs, isHook: true, toleratesBadSettings: true })
  try {
    if (!sync.settings.participants.includes(participant)) return tell({})
    const { sessionId, parentSessionId, cwd, transcriptPath } = event
    const caller = { participant, sessionId, parentSessionId, cwd }
    const session = await openSession(sync, caller, { deadline, moment: MOMENTS[event.moment], transcriptPath })
    tell(limited(deadline, slowdown, () => answer(session, event)))
    session.confirmNews()
  } finally {
    sync.close()
  }
}

function answer(session: AgentSession, event: HookEvent): HookAnswer {
  const { moment, takesContext } = event
  if (moment === 'before-call') {
    const verdict = session.beforeCall(event, { takesContext })
    if (verdict.action === 'pass') return {}
    return verdict.action === 'stop' ? { stop: verdict.message } : { context: verdict.message }
  }
  if (moment === 'finishing') {
    session.endTurn()
    return { hold: session.finishing() }
  }
  const isAfterCall = moment === 'after-call' || moment === 'after-failure'
  if (isAfterCall) session.afterCall(event, { hasFailed: moment === 'after-failure' })
  else if (moment !== 'prompt') session.start({ isRestart: moment === 'restart', isReplacement: event.isReplacement })
  else if (takesContext) session.prompt(event.prompt)
  if (!isAfterCall && moment !== 'restart') session.endTurn()
  return takesContext ? { context: session.news({ atPrompt: !isAfterCall }) } : {}
}

/** A timer cannot end work that never yields, and V8's watchdog can. Closing the store then undoes an open write. */
function limited(deadline: number, slowdown: number, work: () => HookAnswer): HookAnswer {
  const leftMs = Math.max(MIN_ANSWER_MS, deadline - Date.now()) + OVERTIME_MS
  // The limit is on work. On a busy machine the same work takes longer, and giving up would pass a claim.
  const timeout = Math.ceil(Math.max(leftMs, Math.min(leftMs * slowdown, MAX_STRETCHED_MS)))
  Object.assign(globalThis, { agentSyncWork: work })
  try {
    return runInThisContext('agentSyncWork()', { timeout }) as HookAnswer
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new Error('It had no answer by its deadline. The machine was busy, or the call was very large.', {
      cause: error,
    })
  }
}

/** How many times longer this process has lived than it has had a processor. */
function slowdownSoFar(): number {
  const { user, system } = process.cpuUsage()
  return (process.uptime() * 1e6) / Math.max(1, user + system)
}
