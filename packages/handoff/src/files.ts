import { type EnvelopeOf, lastTime, pathKey } from '@agent-sync/contract'
import type { Brief, BriefInput, FileChange, LineCounts, Unfinished } from './brief.ts'

type FailedEdit = Extract<Unfinished, { kind: 'failed-edit' }>

export interface Files extends Pick<Brief, 'filesChanged' | 'fileChanges' | 'diff' | 'filesPossiblyChanged'> {
  /** Files whose last edit did not take effect, the latest first. */
  failedEdits: FailedEdit[]
}

/** Some file systems keep times to 2 s, and some programs record an edit before they make it. */
const CLOCK_SLACK_MS = 3000

export function filesOf(
  edits: readonly EnvelopeOf<'edit'>[],
  shellWrites: readonly string[],
  statFile: BriefInput['statFile'],
): Files {
  const spell = firstSpellings()
  const changes = new Map<string, FileChange>()
  const failures = new Map<string, FailedEdit>()
  const possible = new Set<string>()

  for (const edit of edits) {
    const at = lastTime(edit)
    const removed = new Set(edit.removed)
    for (const written of edit.paths) {
      const path = spell(written)
      if (edit.status === 'running' || edit.partial) possible.add(path)
      failures.delete(path)
      if (edit.status === 'done') {
        const patch = edit.patches?.find((known) => known.path === written)
        const lines = sum([
          changes.has(path) ? changes.get(path)!.lines : NO_LINES,
          patch ?? (edit.patches && NO_LINES),
        ])
        changes.delete(path)
        changes.set(path, { path, changedAt: at, removed: removed.has(written), ...(lines && { lines }) })
      } else if (edit.status !== 'running') {
        failures.set(path, { kind: 'failed-edit', path, at, denied: edit.status === 'denied' })
      }
    }
  }
  for (const written of shellWrites) possible.add(spell(written))

  return {
    filesChanged: [...changes.keys()].sort(),
    fileChanges: [...changes.values()].map((change) =>
      statFile ? { ...change, disk: diskState(change, statFile(change.path)?.modifiedMs) } : change,
    ),
    diff: sum([...changes.values()].map(({ lines }) => lines)) ?? null,
    filesPossiblyChanged: [...possible].filter((path) => !changes.has(path)).sort(),
    failedEdits: [...failures.values()].reverse(),
  }
}

const NO_LINES: LineCounts = { added: 0, removed: 0 }

/** Unknown if any part is. */
function sum(parts: readonly (LineCounts | undefined)[]): LineCounts | undefined {
  return parts.reduce((a, b) => a && b && { added: a.added + b.added, removed: a.removed + b.removed }, NO_LINES)
}

/** Gives every spelling of a file as the first that it was given. */
function firstSpellings(): (path: string) => string {
  const byKey = new Map<string, string>()
  const byPath = new Map<string, string>()
  return (path) => {
    if (!byPath.has(path)) {
      const key = pathKey(path)
      if (!byKey.has(key)) byKey.set(key, path)
      byPath.set(path, byKey.get(key)!)
    }
    return byPath.get(path)!
  }
}

function diskState({ removed, changedAt }: FileChange, modifiedMs: number | undefined): FileChange['disk'] {
  if (modifiedMs === undefined) return removed ? 'as-left' : 'missing'
  if (removed) return 'exists-again'
  return modifiedMs > changedAt + CLOCK_SLACK_MS ? 'modified-since' : 'as-left'
}
