// What a pass over every file leaves behind, so that later ones need look only at some.
import { dirname, sep } from 'node:path'
import type { CursorHead } from '@agent-sync/contract/internal'
import { type Following, knownIn, LIVE_MS, pathsOf } from './following.ts'
import { type FolderTimes, Survey } from './survey.ts'

/** Plain data. It holds for the same adapters, roots and store. */
export interface FullPass {
  /** When it began, by the real clock. */
  at: number
  folders: FolderTimes
}

/** Of each program. Each costs a `stat`, and the deeper ones belong to single sessions. */
const MAX_FOLDERS = 500

export function fullPassOf({ folderTimes, problems }: Survey, at: number): FullPass {
  const troubled = new Set(problems.map(({ path }) => dirname(path)))
  const folders = Object.entries(folderTimes).map(([participant, times]) => {
    const kept = Object.entries(times)
      .map(([folder, time]) => ({ folder, time: troubled.has(folder) ? 0 : time, depth: folder.split(sep).length }))
      .sort((a, b) => a.depth - b.depth || (b.time || at) - (a.time || at))
      .slice(0, MAX_FOLDERS)
    return [participant, Object.fromEntries(kept.map(({ folder, time }) => [folder, time]))]
  })
  return { at, folders: Object.fromEntries(folders) as FolderTimes }
}

/** The files of `heads`, those that have been live since the pass, and those that have come since. */
export function surveySince(following: Following, pass: FullPass, heads: readonly CursorHead[]): Survey {
  const { adapters, machine, store, now = Date.now } = following
  const live = store.heads(Math.min(pass.at, now()) - LIVE_MS)
  const known = [...live, ...heads]
  const survey = new Survey(adapters, known, { knownIn: knownIn(store), isThorough: true })
  for (const adapter of adapters) {
    survey.addSources(adapter, pathsOf(adapter, known))
    // A sub-agent's file may lie in a folder of its parent's own.
    const inUse = pathsOf(adapter, [...live, ...survey.sources])
    const sinceMs = pass.at - LIVE_MS
    survey.addChangedFolders(adapter, pass.folders[adapter.participant] ?? {}, sinceMs)
    for (const folder of [...adapter.roots(machine), ...(adapter.liveFolders?.(machine, now(), inUse) ?? [])])
      survey.addFolder(adapter, folder, sinceMs)
    survey.addTitles(adapter, machine)
  }
  return survey
}
