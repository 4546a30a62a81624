import { type Envelope, lastTime, pathKey } from '@agent-sync/contract'
import type { Brief, BriefInput, FileChange, LineCounts, Unfinished } from './brief.ts'

type FailedEdit = Extract<Unfinished, { kind: 'failed-edit' }>

export interface Files extends Pick<Brief, 'filesChanged' | 'fileChanges' | 'diff' | 'filesPossiblyChanged'> {
  /** Files whose last edit did not take effect, the latest first. */
  failedEdits: FailedEdit[]
}

/** Some file systems keep times to 2 s, and some programs record an edit before they make it. */
const MTIME_SLACK_MS = 3000
const NO_LINES: LineCounts = { added: 0, removed: 0 }

export function filesOf(
  envelopes: readonly Envelope[],
  shellWrites: readonly string[],
  statFile: BriefInput['statFile'],
): Files {
  const spell = firstSpellings()
  const editIds = new Set(envelopes.filter(({ kind }) => kind === 'edit').map(({ id }) => id))
  const changes = new Map<string, FileChange>()
  const failures = new Map<string, FailedEdit>()
  const edited = new Set<string>()
  const possible = new Set<string>()

  function record(path: string, changedAt: number, removed: boolean, counts: LineCounts | undefined): void {
    const lines = sum([changes.has(path) ? changes.get(path)!.lines : NO_LINES, counts])
    changes.delete(path)
    changes.set(path, { path, changedAt, removed, ...(lines && { lines }) })
  }

  for (const event of envelopes) {
    // A file tool's work is told twice: by its edit, and by the change that was seen on the disk.
    if (event.kind === 'change' && !editIds.has(event.call ?? '')) {
      possible.add(spell(event.path))
      if (event.certain) record(spell(event.path), event.ts, event.before !== undefined && !event.after, event)
    }
    if (event.kind !== 'edit') continue
    for (const written of event.paths) {
      const path = spell(written)
      if (event.status === 'running' || event.partial) possible.add(path)
      failures.delete(path)
      if (event.status === 'done') {
        const counts = event.patches && (event.patches.find((patch) => patch.path === written) ?? NO_LINES)
        record(path, lastTime(event), event.removed?.includes(written) ?? false, counts)
        edited.add(path)
      } else if (event.status !== 'running') {
        failures.set(path, { kind: 'failed-edit', path, at: lastTime(event), denied: event.status === 'denied' })
      }
    }
  }
  for (const written of shellWrites) possible.add(spell(written))

  return {
    filesChanged: [...edited].sort(),
    fileChanges: [...changes.values()].map((change) =>
      statFile ? { ...change, disk: diskState(change, statFile(change.path)?.modifiedMs) } : change,
    ),
    diff: sum([...changes.values()].map(({ lines }) => lines)) ?? null,
    filesPossiblyChanged: [...possible].filter((path) => !edited.has(path)).sort(),
    failedEdits: [...failures.values()].reverse(),
  }
}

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
  return modifiedMs > changedAt + MTIME_SLACK_MS ? 'modified-since' : 'as-left'
}
