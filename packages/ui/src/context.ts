import type { Args, Fault, Snapshot } from '@agent-sync/core/page'
import { createContext, type ReactNode, useContext, useState } from 'react'
import type { Ask } from './link.ts'
import type { Words } from './words/index.ts'

/** What the main column shows. `at` and `around` name the event to begin at. */
export type Screen =
  | { name: 'timeline' }
  | { name: 'changes'; path?: string | undefined; at?: number | undefined }
  | { name: 'session'; session: string; around?: number | undefined }
  | { name: 'search'; filters: Args<'search'> }

/** What came of an action. `action` takes it back. */
export type Notice = { text: string; action?: ReactNode } | { fault: Fault }

/** What every part of the page can reach. */
export interface Ui {
  words: Words
  snapshot: Snapshot
  ask: Ask
  go: (screen: Screen) => void
  notify: (notice: Notice | undefined) => void
  /** Adds text to the chat's composer, for the person to send. */
  compose: ((text: string) => void) | undefined
  /** Tells this page's remembered state from another's. */
  id: string
}

export const Context = createContext<Ui | undefined>(undefined)

export function useUi(): Ui {
  return useContext(Context)!
}

const memory = new Map<string, unknown>()

/** State that outlasts its component, as when the person looks at another tab. A component keeps to one key. */
export function useRemembered<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (memory.has(key) ? (memory.get(key) as Value) : initial))
  return [value, (next) => (memory.set(key, next), setValue(next))]
}
