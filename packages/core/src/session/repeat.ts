import { messageOf } from '@agent-sync/contract'

/** Changes that come in a burst are read together. */
const SETTLE_MS = 5

interface Repetition {
  work: () => Promise<void>
  pauseMs: () => number
  delayMs: number
  signal: AbortSignal
  onError: (error: unknown) => void
}

/** Runs `work` after the delay and then again after each pause, never twice at once. */
export function repeat({ work, pauseMs, delayMs, signal, onError }: Repetition) {
  let timer = setTimeout(start, delayMs)
  let running: Promise<void> | undefined
  let isDueSoon = false
  let lastFault: string | undefined

  function start(): void {
    isDueSoon = false
    running = run().finally(() => {
      running = undefined
      if (!signal.aborted) timer = setTimeout(start, isDueSoon ? SETTLE_MS : pauseMs())
    })
  }

  async function run(): Promise<void> {
    try {
      await work()
      lastFault = undefined
    } catch (error) {
      if (messageOf(error) !== lastFault) onError(error)
      lastFault = messageOf(error)
    }
  }

  return {
    runSoon: (): void => {
      if (isDueSoon || signal.aborted) return
      isDueSoon = true
      if (running) return
      clearTimeout(timer)
      timer = setTimeout(start, SETTLE_MS)
    },
    /** Call after the signal has been aborted. */
    async finish(): Promise<void> {
      clearTimeout(timer)
      await running
    },
  }
}
