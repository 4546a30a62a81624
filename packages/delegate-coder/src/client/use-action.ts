import { messageOf } from '@agent-sync/contract/browser'
import { useRef, useState } from 'react'
import { RefusedError } from './host.ts'
import { STATES, type Words } from './words.ts'

/** Runs one request at a time, so that a double click acts once, and keeps why the last one failed. */
export function useAction(words: Words) {
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<string>()
  const acting = useRef(false)

  function act(request: () => Promise<unknown>): void {
    if (acting.current) return
    acting.current = true
    setBusy(true)
    setProblem(undefined)
    const explain = (error: unknown) =>
      error instanceof RefusedError ? words.translate(messageOf(error)) : STATES.UNREACHABLE[words.language]
    void request()
      .catch((error: unknown) => setProblem(explain(error)))
      .finally(() => {
        acting.current = false
        setBusy(false)
      })
  }

  return { act, busy, problem }
}
