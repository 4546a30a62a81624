import { createContext, useContext, useEffect, useState } from 'react'
import type { Ask, Snapshot } from './host.ts'
import type { Words } from './words.ts'

/** What every part of the tab can reach. */
export interface TabContext {
  words: Words
  ask: Ask
  snapshot: Snapshot
  chatId: string
  /** Runs a change, shows its failure and refreshes the view. */
  act: (change: Promise<unknown>) => void
  /** Adds text to the composer, for the person to send. */
  compose: (text: string) => void
}

export interface Loaded<Value> {
  value?: Value
  error?: string
}

export const Context = createContext<TabContext | undefined>(undefined)

export function useTab(): TabContext {
  return useContext(Context)!
}

export function useLabel(): (participant: string) => string {
  const { snapshot, words } = useTab()
  return (participant) =>
    participant === 'user'
      ? words.you
      : (snapshot.programs.find((known) => known.participant === participant)?.label ?? participant)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/**
 * Calls `load` when it changes, and again `everyMs` after each answer, but never while the page is hidden.
 * It is given its last value, which it may hand back. The last value outlasts a failure.
 */
export function useLoaded<Value>(
  load: (last: Value | undefined) => Promise<Value>,
  { everyMs, afterMs = 0 }: { everyMs?: number; afterMs?: number } = {},
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({})

  useEffect(() => {
    const ended = new AbortController()
    const { signal } = ended
    let timer = setTimeout(() => void run(), afterMs)
    let last: Value | undefined

    async function run(): Promise<void> {
      if (document.hidden)
        return document.addEventListener('visibilitychange', () => void run(), { once: true, signal })
      try {
        const value = (last = await load(last))
        if (!signal.aborted) setLoaded((before) => (before.value === value && !before.error ? before : { value }))
      } catch (error) {
        if (!signal.aborted) setLoaded(({ value }) => ({ value, error: messageOf(error) }))
      }
      if (everyMs !== undefined && !signal.aborted) timer = setTimeout(() => void run(), everyMs)
    }

    return () => {
      ended.abort()
      clearTimeout(timer)
    }
  }, [load, everyMs, afterMs])

  return loaded
}
