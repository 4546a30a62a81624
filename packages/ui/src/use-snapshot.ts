import type { Fault, Scope, Snapshot, Update, View } from '@agent-sync/core/page'
import { useEffect, useState, useSyncExternalStore } from 'react'
import { type Link, NO_ANSWER } from './link.ts'

const RETRY_MS = 1000
/** Core sends something every ten seconds. */
const SILENCE_MS = 30_000

/** The project as it was last pushed. It outlasts a fault. A hidden page holds no connection. */
export function useSnapshot(link: Link, scope: Scope, view: View): { snapshot?: Snapshot; fault?: Fault } {
  const [state, setState] = useState<{ snapshot?: Snapshot; fault?: Fault }>({})
  const [attempt, setAttempt] = useState(0)
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden)

  useEffect(() => {
    if (isHidden) return undefined
    const ended = new AbortController()
    const fail = (fault: Fault) => setState(({ snapshot }) => ({ snapshot, fault }))
    let timer = setTimeout(lose, SILENCE_MS)

    function receive(update: Update): void {
      if (ended.signal.aborted) return
      clearTimeout(timer)
      timer = setTimeout(lose, SILENCE_MS)
      if ('fault' in update) fail(update.fault)
      else setState({ snapshot: update.value })
    }

    function lose(): void {
      if (ended.signal.aborted) return
      end()
      fail(NO_ANSWER)
      timer = setTimeout(() => setAttempt(attempt + 1), RETRY_MS)
    }

    function end(): void {
      ended.abort()
      clearTimeout(timer)
    }

    link.subscribe({ scope, view }, receive, ended.signal).then(lose, lose)
    return end
  }, [link, scope, view, isHidden, attempt])

  return state
}

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener('visibilitychange', listener)
  return () => document.removeEventListener('visibilitychange', listener)
}
