import { countsAs, goesOn } from '@agent-sync/bus'
import type { Draft } from '@agent-sync/contract'
import type { Stretch } from '@agent-sync/follower'

/** An event, as met in a file. */
export interface Place {
  key: string | undefined
  ts: number
  /** Where the stretch that it was met in starts. */
  at: number
  /** The same for the record that began it, if that was read. */
  begunAt: number | undefined
}

export type Outline = ReturnType<typeof createOutline>

/** Follows the drafts of the stretches that are read, and holds none of them. */
export function createOutline() {
  /** The calls that were open at the end of a stretch. */
  const longCalls = new Map<string, number>()
  const begunHere = new Set<string>()
  const open = new Set<string>()
  let at = 0

  const outline = {
    /** The last event that ends a hold on the prompts before it. */
    lastWork: undefined as Place | undefined,
    /** The key of the last event that a search lists. */
    lastListed: undefined as string | undefined,

    placeOf: (key: string | undefined, ts: number): Place => ({
      key,
      ts,
      at,
      begunAt: longCalls.get(key ?? '') ?? (begunHere.has(key ?? '') ? at : undefined),
    }),

    enter({ from }: Stretch): void {
      for (const key of open) if (!longCalls.has(key)) longCalls.set(key, at)
      open.clear()
      begunHere.clear()
      outline.lastListed = undefined
      at = from
    },

    add(draft: Draft): void {
      const { key, kind, ts, cwd } = draft
      // A result leaves the folder to its call.
      if (cwd !== '') begunHere.add(key)
      if (cwd !== '' && countsAs('listed', kind)) outline.lastListed = key
      if (!isRunning(draft)) open.delete(key)
      else if (begunHere.has(key)) open.add(key)
      if (at >= (outline.lastWork?.at ?? 0) && goesOn(draft)) outline.lastWork = outline.placeOf(key, ts)
    },
  }
  return outline
}

/** These say whose the file is, and may ask for privacy. */
export function isLandmark({ kind }: Pick<Draft, 'kind'>): boolean {
  return kind === 'session' || kind === 'prompt'
}

export function isRunning(draft: Draft): boolean {
  return 'status' in draft && draft.status === 'running'
}
