import { useEffect, useState } from 'react'
import type { Activity, RunView } from '../card-api.ts'
import { messageOf } from '../text.ts'
import type { Call } from './call.ts'
import { Refusal, type Page } from './host.ts'

export interface Followed {
  run?: RunView | null
  activity?: Activity
  problem?: string
  unreachable?: boolean
}

const POLL_MS = 400
const RETRY_MS = 2000

/** Follows the run until its call ends. After that, the coder's log is read only if it is `shown`. */
export function useRun(page: Page, call: Call, workspace: string | undefined, shown: boolean): Followed {
  const [followed, setFollowed] = useState<Followed>({})
  const { leadId: sessionId, id: callId, task } = call
  const running = call.state === 'RUNNING'
  const knownCoder = call.outcome?.work?.sessionId

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let stopped = false
    async function read(): Promise<Followed> {
      const run = await page.ask('run', { sessionId, callId, task })
      const coderId = knownCoder ?? run?.coderId
      if (!coderId || !(shown || running)) return { run }
      return { run, activity: await page.ask('activity', { coderId, workspace }) }
    }
    async function poll(): Promise<void> {
      const next = await read().catch((error: unknown): Followed =>
        error instanceof Refusal ? { problem: messageOf(error) } : { unreachable: true },
      )
      if (stopped) return
      setFollowed(({ run, activity }) => ({ run, activity, ...next }))
      if (running || next.unreachable) timer = setTimeout(() => void poll(), next.unreachable ? RETRY_MS : POLL_MS)
    }
    void poll()
    return () => {
      stopped = true
      clearTimeout(timer)
    }
  }, [page, sessionId, callId, task, running, knownCoder, workspace, shown])

  return followed
}
