// What both kinds of catch-up share.
import type { SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { HOUR_MS } from '@agent-sync/contract/internal'
import type { Problem } from './source.ts'
import type { CursorStore } from './store.ts'
import { Survey } from './survey.ts'

/** More unread bytes than this are history: one process reads them, and none that has a deadline. */
export const HISTORY_BYTES = 8 * 1024 * 1024

/** A file with a record this recent is checked at every catch-up. */
export const LIVE_MS = 12 * HOUR_MS

export interface Following {
  adapters: readonly SourceAdapter[]
  machine: Machine
  store: CursorStore
  /** The time by which records count as recent. Deadlines always go by the real clock. */
  now?: () => number
}

export interface CatchUp {
  /** False if some of what was found is still unread. */
  complete: boolean
  problems: Problem[]
}

export function surveyAll({ adapters, machine, store }: Following): Survey {
  const survey = new Survey(adapters, store.heads())
  for (const adapter of adapters) survey.addEverything(adapter, machine)
  return survey
}

export function pathsOf(adapter: SourceAdapter, files: readonly { participant: string; path: string }[]): string[] {
  return files.filter(({ participant }) => participant === adapter.participant).map(({ path }) => path)
}

export function knownIn(store: CursorStore) {
  return ({ version }: SourceAdapter, folder: string) => store.pathsIn?.(folder, version) ?? []
}
