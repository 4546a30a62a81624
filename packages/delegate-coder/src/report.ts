// A run's files as the lead is given them: bounded lists, and a bounded diff that says where the rest is.
import { setImmediate } from 'node:timers/promises'
import { clip, oneLine, redact } from '@agent-sync/contract'
import { diffOf, writePrivateFile } from '@agent-sync/workspace'
import { bounded, type FileReport, type FileSummary, type Group } from './outcome.ts'
import { endedProcesses } from './processes.ts'
import { netChange, type RunFile } from './review.ts'
import type { Run, Store } from './store.ts'

const MAX_DIFF_CHARS = 12_000
const MIN_SHARE_CHARS = 1500
const MAX_LINE_CHARS = 400
const MAX_DIFF_FILE_CHARS = 5_000_000
const DIFFING_MS = 3000

export async function reportFiles(store: Store, run: Run): Promise<FileReport> {
  const files = run.files ?? []
  const list = (isListed: (file: RunFile) => unknown) => bounded(files.filter(isListed).map(summaryOf))
  const inGroup = (name: Group) => list(({ group }) => group === name)
  return {
    changed: inGroup('scope'),
    outside: inGroup('outside'),
    byAcceptance: inGroup('acceptance'),
    later: inGroup('later'),
    checks: list(({ check }) => check),
    notKept: list(({ notKept, group }) => notKept && (group === 'scope' || group === 'outside')),
    ended: bounded(endedProcesses(store.pathOf(run, 'processes.txt')) ?? []),
    diff: await boundedDiff(store, run, files),
  }
}

export function summaryOf({ history: _history, ...summary }: RunFile): FileSummary {
  return summary
}

/** Undefined where a version was not kept, or is not text. */
export function patchOf({ versions }: Store, file: RunFile): string | undefined {
  const patch = diffOf(netChange(file.history), versions)?.patch
  return patch && redact(patch).trimEnd()
}

async function boundedDiff(store: Store, run: Run, files: RunFile[]): Promise<FileReport['diff']> {
  const patches: string[] = []
  const deadline = performance.now() + DIFFING_MS
  let size = 0
  const waiting = files.filter(({ notKept, group }) => !notKept && group !== 'later')
  while (waiting.length > 0 && performance.now() < deadline && size <= MAX_DIFF_FILE_CHARS) {
    const patch = patchOf(store, waiting.shift()!)
    if (patch) patches.push(patch)
    size += patch?.length ?? 0
    await setImmediate()
  }

  const shown: string[] = []
  let left = MAX_DIFF_CHARS
  for (const [index, patch] of patches.entries()) {
    if (left < MIN_SHARE_CHARS / 3) break
    const share = size <= MAX_DIFF_CHARS ? left : Math.max(MIN_SHARE_CHARS, left / Math.min(4, patches.length - index))
    shown.push(firstLines(patch, Math.min(left, share)))
    left -= shown.at(-1)!.length
  }
  const text = shown.join('\n')
  if (waiting.length > 0) patches.push(`[${waiting.length} files have no diff here, for lack of time or room]`)
  if (text === patches.join('\n') && bounded(files).omitted === 0) return text ? { text } : undefined

  const whole = store.pathOf(run, 'changes.diff')
  const names = files.map(({ path, kind }) => `${kind} ${oneLine(path, 1000)}`)
  writePrivateFile(whole, `${names.join('\n')}\n\n${patches.join('\n')}\n`)
  return { text, rest: { files: files.length - shown.length, path: whole } }
}

function firstLines(patch: string, maxChars: number): string {
  const lines = patch.split('\n').map((line) => clip(line, MAX_LINE_CHARS))
  let size = 0
  const kept = lines.filter((line) => (size += line.length + 1) <= maxChars + 1)
  return [...kept, ...(kept.length < lines.length ? [`[${lines.length - kept.length} more lines]`] : [])].join('\n')
}
