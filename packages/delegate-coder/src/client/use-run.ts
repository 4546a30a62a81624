import { messageOf } from '@agent-sync/contract/browser'
import { useEffect, useReducer, useState } from 'react'
import type { Activity, RunView, Usage } from '../card-api.ts'
import { mayHideRun } from '../outcome.ts'
import type { Call } from './call.ts'
import { RefusedError, type Page } from './host.ts'

export interface Followed {
  run?: RunView | null
  activity?: Activity
  usage?: Usage
  problem?: string
  unreachable?: boolean
}

const POLL_MS = 400
const RETRY_MS = 2000

interface Wanted {
  /** The session that shows the card. */
  sessionId: string
  workspace?: string
  showsActivity: boolean
  /** Changes when the lead has used more tokens. */
  leadTokens: string
}

/** Follows the run until it ends. After that it is read again only on `refresh`, or when what is wanted changes. */
export function useRun(page: Page, call: Call, wanted: Wanted): Followed & { refresh: () => void } {
  const [followed, setFollowed] = useState<Followed>({})
  const [refreshes, refresh] = useReducer((count: number) => count + 1, 0)
  const { sessionId, workspace, showsActivity, leadTokens } = wanted
  const { leadId, id: callId, task, calledAt, outcome } = call
  const { id, sessionId: knownCoder } = outcome?.work ?? {}
  const isOpen = call.state === 'RUNNING'
  const hasOutcome = outcome !== undefined
  const hasNoRun = hasOutcome && !id && !mayHideRun(outcome)
  const undos = followed.usage?.undos ?? 0
  const merge = (next: Followed) => setFollowed(({ run, activity, usage }) => ({ run, activity, usage, ...next }))

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let stopped = false
    async function read(): Promise<Followed> {
      const run = hasNoRun ? null : await page.ask('run', { sessionId: leadId, callId, task, calledAt, id })
      const coderId = knownCoder ?? run?.coderId
      if (!coderId || (hasOutcome && !showsActivity)) return { run }
      // A DSH that is killed early has stored nothing of the coder.
      const activity = page.ask('activity', { coderId, workspace: workspace ?? run?.root }).catch(() => undefined)
      return { run, activity: await activity }
    }
    async function poll(): Promise<void> {
      const next = await read().catch((error: unknown): Followed =>
        error instanceof RefusedError ? { problem: messageOf(error) } : { unreachable: true },
      )
      if (stopped) return
      merge(next)
      const goesOn = next.run ? !next.run.files : isOpen
      if (goesOn || next.unreachable) timer = setTimeout(() => void poll(), next.run === undefined ? RETRY_MS : POLL_MS)
    }
    void poll()
    return () => {
      stopped = true
      clearTimeout(timer)
    }
  }, [
    page,
    leadId,
    callId,
    task,
    calledAt,
    id,
    knownCoder,
    isOpen,
    hasNoRun,
    hasOutcome,
    workspace,
    showsActivity,
    refreshes,
    undos,
  ])

  const tokens = `${leadTokens} ${JSON.stringify(followed.activity?.tokens)} ${hasOutcome}`
  useEffect(() => {
    let stopped = false
    void page.usage(sessionId).then((usage) => usage && !stopped && setFollowed((known) => ({ ...known, usage })))
    return () => void (stopped = true)
  }, [page, sessionId, tokens])

  return { ...followed, refresh }
}
