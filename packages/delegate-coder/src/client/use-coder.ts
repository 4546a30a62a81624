import { useEffect, useRef, useState } from 'react'
import { modelInLabel } from '../label.ts'
import { messageOf } from '../text.ts'
import { foldActivity, MAX_LINES, NO_ACTIVITY, type Activity } from './activity.ts'
import type { Call } from './call.ts'
import type { Page } from './host.ts'

export interface Coder {
  sessionId?: string
  model?: string
  activity: Activity
  problem?: string
}

const POLL_MS = 400
const RECENT_MESSAGES = 2

/** Follows the coder's session while the call runs. Once it has ended, the log is read only if it is `shown`. */
export function useCoder(page: Page, call: Call, shown: boolean): Coder {
  const [coder, setCoder] = useState<Coder>({ activity: NO_ACTIVITY })
  const latest = useRef(coder)

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    let stopped = false
    async function poll(): Promise<void> {
      const known = latest.current
      const next = await refresh(page, call, known, shown).catch((error) => ({ ...known, problem: messageOf(error) }))
      if (stopped) return
      latest.current = next
      setCoder(next)
      if (call.state === 'RUNNING') timer = setTimeout(() => void poll(), POLL_MS)
    }
    void poll()
    return () => {
      stopped = true
      clearTimeout(timer)
    }
  }, [page, call, shown])

  return coder
}

async function refresh(page: Page, call: Call, known: Coder, shown: boolean): Promise<Coder> {
  const { sessionId, model } = known.sessionId && !call.outcome ? known : await identify(page, call)
  if (!sessionId || !(shown || call.state === 'RUNNING')) return { sessionId, model, activity: known.activity }

  const read = (maxMessages: number) => page.history(call.leadId, sessionId, maxMessages)
  const recent = await read(RECENT_MESSAGES)
  const missedSome = (recent[0]?.seq ?? 0) > known.activity.lastSeq + 1
  return { sessionId, model, activity: foldActivity(known.activity, missedSome ? await read(MAX_LINES) : recent) }
}

async function identify(page: Page, call: Call): Promise<Pick<Coder, 'sessionId' | 'model'>> {
  if (call.outcome) return { sessionId: call.outcome.work?.sessionId, model: call.outcome.model }
  const matches = (await page.children(call.leadId)).flatMap(({ id, label = '', activity }) => {
    const model = modelInLabel(label, call.task, call.id)
    return model && (call.state !== 'RUNNING' || activity === 'running') ? [{ sessionId: id, model }] : []
  })
  return matches.at(-1) ?? {}
}
