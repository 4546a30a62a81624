// Compares a folder with what was last seen of it. Each look goes on from the last, so a change is found once.
import { resolve } from 'node:path'
import {
  type Change,
  changesSince,
  look,
  type Look,
  type LookOptions,
  type Move,
  relativePath,
} from '@agent-sync/workspace'
import { KEPT_MS } from '../../model/changes.ts'
import type { Sync } from '../../model/sync.ts'
import type { FolderState } from './state.ts'
import { writtenAt } from './times.ts'

export interface Survey {
  changes: Change[]
  moves: Move[]
  /** To compare the next one with. */
  look: Look
  /** Every change so far has been found, if not in every folder. */
  isWhole: boolean
  /** It covered less than it was meant to. */
  isPartial: boolean
  isBehind?: boolean
}

export interface SurveyOptions extends LookOptions {
  paths: string[]
  deadline: number
  /** With `only`: whether the call has run, so that the paths are expected to differ. */
  hasRun?: boolean
}

export function survey(sync: Sync, state: FolderState, options: SurveyOptions): Survey {
  const { root } = state
  const isRecent = state.look && Date.now() - state.look.atMs < KEPT_MS
  const last = isRecent ? state.look! : look(root, { only: true, home: options.home })
  if (options.only) {
    const named = surveyNamed(last, options)
    if (last.kind === 'paths' || !mayBeOthers(state, last, named, options)) return named
  }

  const whole = { ...options, only: false }
  const { changes, moves, partial, look: compared } = changesSince(last, whole)
  const isOutgrown = last.kind === 'paths' || (last.kind === 'tree' && sync.disk.worktree(root))
  const next = isOutgrown ? look(root, whole) : compared
  const isPartial = next.partial || (partial && last.kind !== 'paths')
  if (next.kind === 'paths')
    return { changes, moves: [], look: patched(last, compared), isWhole: false, isPartial: true }
  // What git had no time to tell is asked again by the next look, and then given up.
  if (partial && !isOutgrown && Date.now() >= options.deadline && !state.isBehind) {
    const seen = partOf(compared, [...changes.map(({ path }) => path), ...relativePaths(last, options)])
    return { changes, moves: [], look: patched(last, seen), isWhole: false, isPartial: true, isBehind: true }
  }
  return { changes, moves, look: next, isWhole: true, isPartial }
}

function surveyNamed(last: Look, options: SurveyOptions): Survey {
  const { changes, look: seen } = changesSince(partOf(last, relativePaths(last, options)), options)
  return { changes, moves: [], look: patched(last, seen), isWhole: false, isPartial: false }
}

/** Whether a named file has changed in a way that only git can explain: it was clean, or git itself changed it. */
function mayBeOthers(state: FolderState, last: Look, named: Survey, options: SurveyOptions): boolean {
  if (named.changes.length > 0 && !options.hasRun) return true
  const listed = new Set([...last.files.map(({ path }) => path), ...last.missing])
  return relativePaths(last, options).some((path) => {
    if (listed.has(path)) return false
    const written = writtenAt(last.root, resolve(last.root, path))
    return written ? written.toMs >= last.atMs : state.windows.length > 0
  })
}

function relativePaths({ root }: Look, { paths }: SurveyOptions): string[] {
  return paths.map((path) => relativePath(root, path))
}

function partOf(whole: Look, paths: string[]): Look {
  const wanted = new Set(paths)
  const files = whole.files.filter(({ path }) => wanted.has(path))
  const missing = whole.missing.filter((path) => wanted.has(path))
  return { ...whole, kind: 'paths', partial: false, files, missing, heads: [] }
}

/** The older look, with the newer one's word on the files that it saw. */
function patched(older: Look, newer: Look): Look {
  const seen = new Set([...newer.files.map(({ path }) => path), ...newer.missing])
  return {
    ...older,
    files: [...older.files.filter(({ path }) => !seen.has(path)), ...newer.files],
    missing: [...older.missing.filter((path) => !seen.has(path)), ...newer.missing],
  }
}
