// What a pass over every file leaves behind, so that later ones need look only at some.
import { dirname, sep } from 'node:path'
import type { SourceAdapter } from '@agent-sync/contract'
import type { FileStamp } from '@agent-sync/contract/internal'
import { type Following, knownIn, LIVE_MS, pathsOf } from './following.ts'
import { type FolderTimes, Survey } from './survey.ts'

/** Plain data. It holds for the same adapters, roots and store. */
export interface FullPass {
  /** When it began, by the real clock. */
  at: number
  folders: FolderTimes
}

/** Of a program's deeper folders, which may be one for each session. Each costs a `stat`. */
const MAX_SHALLOWEST = 400
const MAX_NEWEST = 100

export function fullPassOf({ adapters, machine }: Following, { folderTimes, problems }: Survey, at: number): FullPass {
  const troubled = new Set(problems.map(({ path }) => dirname(path)))
  const folders = adapters.map((adapter) => {
    const roots = adapter.roots(machine)
    const all = Object.entries(folderTimes[adapter.participant] ?? {})
      .map(([folder, time]) => ({ folder, time: troubled.has(folder) ? 0 : time, depth: depthOf(folder, roots) }))
      .sort((a, b) => (b.time || at) - (a.time || at))
    // A project's folder can get a new session after any length of time.
    const isTop = ({ depth }: { depth: number }) => depth <= 1 + (adapter.fixedLevels ?? 0)
    const deeper = all.filter((one) => !isTop(one))
    const shallowest = deeper.toSorted((a, b) => a.depth - b.depth).slice(0, MAX_SHALLOWEST)
    const kept = [...all.filter(isTop), ...shallowest, ...deeper.slice(0, MAX_NEWEST)]
    return [adapter.participant, Object.fromEntries(kept.map(({ folder, time }) => [folder, time]))]
  })
  return { at, folders: Object.fromEntries(folders) as FolderTimes }
}

/** Those that a look at the live files would list, less the ones through which it reaches older folders. */
export function liveFoldersOf(pass: FullPass, adapter: SourceAdapter, roots: string[], changedSinceMs: number) {
  const isLive = ([folder, time]: [string, number]) =>
    time >= changedSinceMs && depthOf(folder, roots) > (adapter.fixedLevels ?? 0)
  return Object.fromEntries(Object.entries(pass.folders[adapter.participant] ?? {}).filter(isLive))
}

function depthOf(folder: string, roots: readonly string[]): number {
  const root = roots.find((one) => folder.startsWith(one + sep))
  return root === undefined ? 0 : folder.slice(root.length + 1).split(sep).length
}

/** The files of `heads`, those that have been live since the pass, and those that have come since. */
export function surveySince(following: Following, pass: FullPass, heads: readonly FileStamp[]): Survey {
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
