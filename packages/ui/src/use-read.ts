import type { Args, EndpointName, Fault, Result } from '@agent-sync/core/page'
import { useEffect, useRef, useState } from 'react'
import { useUi } from './context.ts'

export interface Read<Value> {
  value?: Value
  fault?: Fault
  /** `value` is for earlier arguments, or not there yet. */
  isLoading: boolean
}

/** However slow a read is, repeating it takes no more than this share of the time. */
const MAX_LOAD = 0.2

/** Reads `afterMs` after the arguments change, and again after each update, with `gapMs` between two reads. */
export function useRead<Name extends EndpointName>(
  endpoint: Name,
  args: Args<Name>,
  { afterMs = 0, gapMs = 300 } = {},
): Read<Result<Name>> {
  const { ask, snapshot } = useUi()
  const key = JSON.stringify(args)
  const [last, setLast] = useState<{ key?: string; value?: Result<Name>; fault?: Fault }>({})
  const refresh = useRef<() => void>()

  // Declared first, so that a first render reads once.
  useEffect(() => refresh.current?.(), [snapshot])

  useEffect(() => {
    let isBusy = true
    let isWanted = false
    let isOver = false
    let timer = setTimeout(() => void read(), afterMs)

    async function read(): Promise<void> {
      ;[isBusy, isWanted] = [true, false]
      const startedAt = performance.now()
      const reply = await ask(endpoint, JSON.parse(key) as Args<Name>)
      if (isOver) return
      setLast({ key, ...reply })
      const pauseMs = Math.max(gapMs, (performance.now() - startedAt) / MAX_LOAD)
      timer = setTimeout(() => (isWanted ? void read() : (isBusy = false)), 'fault' in reply ? 0 : pauseMs)
    }

    refresh.current = () => (isBusy ? void (isWanted = true) : void read())
    return () => {
      isOver = true
      clearTimeout(timer)
      refresh.current = undefined
    }
  }, [ask, endpoint, key, afterMs, gapMs])

  return { ...last, isLoading: last.key !== key }
}
